// tls.Server: puts a TLS socket over each connection, and hands it to the program once it is secure.
'use strict';

const EventEmitter = require('events');
const { ERR_INTERNAL_ASSERTION, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { connectionReset } = require('internal/net/errors');
const { Server: NetServer } = require('internal/net/server');
const { convertALPNProtocols } = require('internal/tls/alpn');
const { SecureContext, TICKET_KEYS_SIZE } = require('internal/tls/context');
const errors = require('internal/tls/errors');
const { TLSSocket, validateCallbacks } = require('internal/tls/socket');
const { extend } = require('internal/util/extend');
const { validateBuffer, validateNumber, validateObject } = require('internal/validators');

const DEFAULT_HANDSHAKE_TIMEOUT = 120_000;

const kOptions = Symbol('serverOptions');

/** The options of its context that a server shows as properties. */
const shownOptions = `pfx key passphrase cert ca crl ciphers sigalgs ecdhCurve dhparam minVersion maxVersion
  secureProtocol secureOptions honorCipherOrder sessionIdContext sessionTimeout ticketKeys`.split(/\s+/);

/**
 * @this {any}
 * @param {any} [first] options
 * @param {Function} [second] a listener for secure connections
 */
function Server(first, second) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(first, second);
  const [options, listener] = typeof first === 'function' ? [{}, first] : [first ?? {}, second];
  if (typeof options !== 'object') throw ERR_INVALID_ARG_TYPE('options', 'Object', options);
  validateCallbacks({ ...options, isServer: true });
  initServer(this, options, listener);
}

/** @type {(server: any, options: any, listener: unknown) => void} */
function initServer(server, options, listener) {
  const handshakeTimeout = options.handshakeTimeout || DEFAULT_HANDSHAKE_TIMEOUT;
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  server[kOptions] = { handshakeTimeout, SNICallback: options.SNICallback };
  server._contexts = [];
  server.requestCert = options.requestCert === true;
  server.rejectUnauthorized = options.rejectUnauthorized !== false;
  server.ALPNCallback = options.ALPNCallback;
  convertALPNProtocols(options.ALPNProtocols, server);
  server.setSecureContext(options);
  NetServer.call(server, options, secureConnection);
  if (listener) server.on('secureConnection', listener);
}

/**
 * The newest of the contexts from addContext() that matches.
 * @type {(this: any, name: string, callback: Function) => void}
 */
function findContext(name, callback) {
  callback(null, this.server._contexts.findLast((/** @type {[RegExp]} */ [pattern]) => pattern.test(name))?.[1]);
}

/** @this {any} */
function onHandshakeTimeout() {
  this.destroy(errors.ERR_TLS_HANDSHAKE_TIMEOUT());
}

/**
 * @this {any}
 * @param {any} connection
 */
function secureConnection(connection) {
  const { handshakeTimeout, SNICallback } = this[kOptions];
  const socket = new TLSSocket(connection, {
    secureContext: this._sharedCreds,
    isServer: true,
    server: this,
    requestCert: this.requestCert,
    rejectUnauthorized: this.rejectUnauthorized,
    ALPNProtocols: this.ALPNProtocols,
    ALPNCallback: this.ALPNCallback,
    SNICallback: SNICallback || (this._contexts.length > 0 ? findContext : undefined),
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });
  let reported = false;
  const report = (/** @type {Error} */ error) => {
    if (reported || socket._controlReleased) return;
    reported = true;
    this.emit('tlsClientError', error, socket);
  };
  const onClose = () => report(connectionReset('socket hang up'));
  socket.on('_tlsError', report).on('close', onClose);
  socket.setTimeout(Math.max(handshakeTimeout, 0), onHandshakeTimeout);
  socket.on('secure', () => {
    socket.off('close', onClose).setTimeout(0, onHandshakeTimeout);
    if (socket._releaseControl()) this.emit('secureConnection', socket);
  });
  if (this.listenerCount('keylog') > 0) socket.on('keylog', (line) => this.emit('keylog', line, socket));
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const methods = {
  /** @param {any} options */
  setSecureContext(options) {
    validateObject(options, 'options');
    const settings = { ...options, honorCipherOrder: Boolean(options.honorCipherOrder ?? true) };
    this._sharedCreds = require('tls').createSecureContext(settings);
    for (const name of shownOptions) this[name] = settings[name];
  },

  /** @type {(this: any, servername: string, context: any) => void} */
  addContext(servername, context) {
    if (!servername) throw errors.ERR_TLS_REQUIRED_SERVER_NAME();
    const pattern = new RegExp(
      `^${servername
        .split('*')
        .map(/** @type {any} */ (RegExp).escape)
        .join('[^.]*')}$`,
      'i',
    );
    const secureContext = context instanceof SecureContext ? context : require('tls').createSecureContext(context);
    this._contexts.push([pattern, secureContext.context]);
  },

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  },

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    validateBuffer(keys);
    if (keys.byteLength !== TICKET_KEYS_SIZE)
      throw ERR_INTERNAL_ASSERTION('Session ticket keys must be a 48-byte buffer');
    this._sharedCreds.context.setTicketKeys(keys);
  },

  // A cluster's workers share their keys through these two.
  _getServerData() {
    return { ticketKeys: this.getTicketKeys().toString('hex') };
  },

  /** @param {{ ticketKeys: string }} data */
  _setServerData({ ticketKeys }) {
    this.setTicketKeys(require('buffer').Buffer.from(ticketKeys, 'hex'));
  },

  /** @type {(this: any, error: Error, event: string, socket: any) => void} */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    const asked = event === 'secureConnection' ? 'connection' : event;
    NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, asked, socket);
  },
};

module.exports = { Server: extend(Server, NetServer, methods) };
