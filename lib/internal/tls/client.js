// tls.connect(): opens a socket, and refuses a server that is not trusted or not the one asked for.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { normalizeArgs } = require('internal/net/arguments');
const { connectionReset } = require('internal/net/errors');
const { isIP } = require('internal/net/ip');
const { checkServerIdentity, coversHost } = require('internal/tls/identity');
const { TLSSocket, kJudgePeer } = require('internal/tls/socket');
const { validateFunction, validateNumber } = require('internal/validators');

/** Mocking libraries find it by its description. */
const kConnectOptions = Symbol('connect-options');

let warnedOfTrustingAll = false;

function trustsAll() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return false;
  if (!warnedOfTrustingAll) {
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS " +
        'requests insecure by disabling certificate verification.',
    );
  }
  warnedOfTrustingAll = true;
  return true;
}

/** @param {any[]} args as for net.connect(), where options may also follow the port, host or path */
function readArguments(args) {
  const tls = require('tls');
  const [first, callback] = normalizeArgs(args);
  const options = {
    rejectUnauthorized: !trustsAll(),
    ciphers: tls.DEFAULT_CIPHERS,
    checkServerIdentity: tls.checkServerIdentity,
    minDHSize: 1024,
    ...first,
    ...args.slice(1, 3).find((arg) => typeof arg === 'object' && arg !== null),
  };
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && isIP(options.servername)) {
    const reason = 'Setting the TLS ServerName to an IP address is not permitted.';
    throw ERR_INVALID_ARG_VALUE('options.servername', options.servername, reason);
  }
  return [options, callback];
}

/**
 * A resumed session is checked like any other, since it may have been made for another host.
 * @type {(socket: any, options: any) => CodedError | undefined}
 */
function checkIdentity(socket, options) {
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  const isStandard = options.checkServerIdentity === checkServerIdentity;
  if (isStandard && coversHost(`${host}`, socket._handle.outcome)) return undefined;
  return options.checkServerIdentity(host, socket.getPeerCertificate(true));
}

/** @param {any} socket */
function judgeServer(socket) {
  const options = socket[kConnectOptions];
  const objection = socket._handle.verifyError() ?? checkIdentity(socket, options);
  socket.authorized = !objection;
  if (!objection) return true;
  socket.authorizationError = objection.code || objection.message;
  if (options.rejectUnauthorized === false) return true;
  socket.destroy(objection);
  return false;
}

/** @type {(socket: any, options: any) => void} */
function reportEarlyEnd(socket, { path, host, port, localAddress }) {
  if (socket._hadError) return;
  socket._hadError = true;
  const error = connectionReset('Client network socket disconnected before secure TLS connection was established');
  socket.destroy(Object.assign(error, { path, host, port, localAddress }));
}

/** @param {any[]} args */
function connect(...args) {
  const [options, callback] = readArguments(args);
  const socket = new TLSSocket(options.socket, {
    ...options,
    secureContext: options.secureContext || require('tls').createSecureContext(options),
    isServer: false,
    server: undefined,
    pipe: Boolean(options.path),
    rejectUnauthorized: options.rejectUnauthorized !== false,
  });
  const onEarlyEnd = () => reportEarlyEnd(socket, options);
  socket[kConnectOptions] = options;
  socket[kJudgePeer] = judgeServer;
  socket._releaseControl();
  socket.prependListener('end', onEarlyEnd).on('secure', () => {
    // A mock that swaps in another socket's handle emits the event itself.
    if (socket.secureConnecting && !judgeServer(socket)) return;
    socket.secureConnecting = false;
    socket.off('end', onEarlyEnd);
    socket.emit('secureConnect');
  });
  if (callback) socket.once('secureConnect', callback);
  if (options.session) socket.setSession(options.session);
  if (options.servername) socket.setServername(options.servername);
  if (!options.socket && !socket.destroyed) {
    if (options.timeout) socket.setTimeout(options.timeout);
    socket.connect(options);
  }
  // The caller may still name the server, or listen for keys.
  process.nextTick(() => socket._start());
  return socket;
}

module.exports = { connect };
