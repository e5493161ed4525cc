// http2.connect.
'use strict';

const net = require('net');
const { ClientHttp2Session } = require('internal/http2/client_session');
const errors = require('internal/http2/errors');
const { validateOptionalObject } = require('internal/http2/headers');
const { copyOptions } = require('internal/http2/options');

/** @type {(protocol: string, host: string, port: string, options: any) => any} */
function dial(protocol, host, port, options) {
  if (protocol === 'http:') return net.connect({ host, port, ...options });
  if (protocol !== 'https:') throw errors.UNSUPPORTED_PROTOCOL(protocol);
  const ALPNProtocols = options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
  const servername = options.servername ?? (net.isIP(host) ? undefined : host);
  return require('tls').connect({ host, port, ...options, ALPNProtocols, servername });
}

/**
 * @param {any} authority a URL, or an object with its fields
 * @param {any} [first] options
 * @param {Function} [second] a listener for 'connect'
 */
function connect(authority, first, second) {
  const [given, listener] = typeof first === 'function' ? [undefined, first] : [first, second];
  const options = copyOptions(given);
  const url = typeof authority === 'string' ? new (require('internal/url/url').URL)(authority) : authority;
  validateOptionalObject(url ?? null, 'authority', ['string', 'Object', 'URL']);
  const protocol = url.protocol || options.protocol || 'https:';
  const port = `${url.port || (protocol === 'http:' ? 80 : 443)}`;
  const host = (url.hostname || url.host || 'localhost').replace(/^\[(.*)\]$/, '$1');
  const { createConnection, servername } = options;
  const socket =
    typeof createConnection === 'function' ? createConnection(url, options) : dial(protocol, host, port, options);
  const name = servername || (net.isIPv6(host) ? `[${host}]` : host);
  const session = new ClientHttp2Session(options, socket, protocol.slice(0, -1), `${name}:${port}`);
  if (typeof listener === 'function') session.once('connect', listener);
  return session;
}

Object.defineProperty(connect, Symbol.for('nodejs.util.promisify.custom'), {
  value: function connect(/** @type {any} */ authority, /** @type {any} */ options) {
    return new Promise((resolve, reject) => {
      const session = module.exports.connect(authority, options, () => resolve(session.off('error', reject)));
      session.once('error', reject);
    });
  },
});

module.exports = { connect };
