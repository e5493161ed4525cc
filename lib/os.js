// node:os.
'use strict';

const { Buffer } = require('buffer');
const { errnoDescription, errnoName } = require('internal/errors/errno');
const { dlopen, errno, priority, signals } = require('internal/os/constants');
const { validateInt32 } = require('internal/validators');

const ops = binding('osinfo');

/** @type {(syscall: string, errno: number) => Error} */
function systemError(syscall, errno) {
  const info = { errno, code: errnoName(errno), message: errnoDescription(errno), syscall };
  return new (require('internal/errors/system').SystemError)('ERR_SYSTEM_ERROR', 'A system error occurred', info);
}

/**
 * Runs an op, and words its failure as Node does.
 * @template T
 * @param {string} syscall
 * @param {() => T} ask
 */
function attempt(syscall, ask) {
  try {
    return ask();
  } catch (error) {
    throw typeof error.errno === 'number' ? systemError(syscall, error.errno) : error;
  }
}

function tmpdir() {
  const { env } = process;
  const folder = env.TMPDIR || env.TMP || env.TEMP || '/tmp';
  return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

/** @param {{ encoding?: string }} [options] */
function userInfo(options) {
  const encoding = options?.encoding;
  const { uid, gid, username, homedir, shell } = attempt('uv_os_get_passwd', ops.account);
  const encode = (/** @type {Buffer} */ bytes) =>
    encoding === 'buffer' ? bytes : bytes.toString(Buffer.isEncoding(encoding) ? encoding : 'utf8');
  return {
    __proto__: null,
    uid,
    gid,
    username: encode(username),
    homedir: encode(homedir),
    shell: shell?.length ? encode(shell) : null,
  };
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const byName = {};
  for (const { name, scopeid, ...entry } of attempt('uv_interface_addresses', ops.addresses)) {
    if (!Object.hasOwn(byName, name)) byName[name] = [];
    byName[name].push(entry.family === 'IPv6' ? { ...entry, scopeid } : entry);
  }
  return byName;
}

/** @param {number} [pid] */
function getPriority(pid = 0) {
  validateInt32(pid, 'pid');
  return attempt('uv_os_getpriority', () => ops.getPriority(pid));
}

/**
 * @param {number} pid the priority, when it is the only argument
 * @param {number} [value]
 */
function setPriority(pid, value) {
  const [target, niceness] = value === undefined ? [0, pid] : [pid, value];
  validateInt32(target, 'pid');
  validateInt32(niceness, 'priority', -20, 19);
  attempt('uv_os_setpriority', () => ops.setPriority(target, niceness));
}

// Each of these functions also converts to its result, as in `${os.hostname}`.
const facts = {
  arch: () => process.arch,
  availableParallelism: () => ops.parallelism(),
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'LE' : 'BE'),
  freemem: () => ops.freeMemory(),
  homedir: () => process.env.HOME ?? attempt('uv_os_homedir', ops.account).homedir.toString(),
  hostname: () => ops.system().hostname,
  machine: () => ops.system().machine,
  platform: () => process.platform,
  release: () => ops.system().release,
  tmpdir,
  totalmem: () => ops.totalMemory(),
  type: () => ops.system().name,
  uptime: () => ops.uptime(),
  version: () => ops.system().version,
};
for (const fact of Object.values(facts)) fact[Symbol.toPrimitive] = () => fact();

const os = {
  ...facts,
  cpus: () => ops.cpus(),
  loadavg: () => Array.from(ops.loadAverage()),
  getPriority,
  networkInterfaces,
  setPriority,
  userInfo,
  constants: { __proto__: null, UV_UDP_REUSEADDR: 4, dlopen, errno, signals, priority },
  EOL: '\n',
  devNull: '/dev/null',
};
Object.defineProperties(os, {
  constants: { writable: false, configurable: false },
  EOL: { writable: false },
  devNull: { writable: false },
});

module.exports = os;
