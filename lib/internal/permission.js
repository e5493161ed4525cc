// process.permission, under --permission. The host object in Go does the enforcing.
'use strict';

const { channel } = require('diagnostics_channel');
const { commandLine, getOption } = require('internal/options');
const { validateString } = require('internal/validators');

const CAPABILITIES = new Map([
  ['fs.read', 'FileSystemRead'],
  ['fs.write', 'FileSystemWrite'],
  ['net', 'Net'],
  ['child', 'ChildProcess'],
  ['worker', 'WorkerThreads'],
  ['addon', 'Addon'],
]);

/** The grants through which a program can get past all the others. */
const RISKY_FLAGS = ['--allow-addons', '--allow-child-process', '--allow-inspector', '--allow-wasi', '--allow-worker'];

/**
 * @param {string} scope
 * @param {string | Uint8Array} [reference]
 * @returns {boolean}
 */
function has(scope, reference) {
  validateString(scope, 'scope');
  if (reference !== undefined && reference !== null && !(reference instanceof Uint8Array))
    validateString(reference, 'reference');
  if (scope === 'fs') return has('fs.read', reference) && has('fs.write', reference);
  if (scope === 'wasi' || scope === 'inspector') return getOption(`--allow-${scope}`, false);
  const permission = CAPABILITIES.get(scope);
  if (permission === undefined) return false;
  const granted = binding('core').isGranted(permission, reference ?? '');
  if (!granted)
    channel(`node:permission-model:${scope.split('.')[0]}`).publish({ permission, resource: `${reference ?? ''}` });
  return granted;
}

/** The flags that put a child process under the same limits. */
function permissionFlags() {
  return Object.entries(commandLine().flags)
    .filter(([name, value]) => value && /^--(?:permission$|allow-)/.test(name))
    .flatMap(([name, value]) => (Array.isArray(value) ? value.map((each) => `${name}=${each}`) : [name]));
}

Object.defineProperty(process, 'permission', { value: Object.freeze({ has }), enumerable: true });

for (const flag of RISKY_FLAGS.filter((name) => getOption(name))) {
  process.emitWarning(
    `The flag ${flag} must be used with extreme caution. It could invalidate the permission model.`,
    'SecurityWarning',
  );
}
if (getOption('--allow-net'))
  process.emitWarning('The flag --allow-net is under experimental phase.', 'ExperimentalWarning');

module.exports = { permissionFlags };
