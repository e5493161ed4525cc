// node:tls. The protocol is Go's crypto/tls; docs/modules/net.md lists where that shows.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { getOption } = require('internal/options');

/** @type {(end: string, byPriority: string[]) => string | undefined} */
function versionFromFlags(end, byPriority) {
  const version = byPriority.find((number) => getOption(`--tls-${end}-v${number}`));
  return version && `TLSv${version.replace('.0', '')}`;
}

/** @type {Record<string, any>} */
const tls = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: versionFromFlags('min', ['1.0', '1.1', '1.2', '1.3']) ?? 'TLSv1.2',
  DEFAULT_MAX_VERSION: versionFromFlags('max', ['1.3', '1.2']) ?? 'TLSv1.3',

  getCiphers() {
    const names = binding('tls').cipherNames();
    return names.map((name) => name.toLowerCase()).sort();
  },

  getCertificateCompressionAlgorithms() {
    return [];
  },

  /** @type {(options?: any, listener?: Function) => any} */
  createServer(options, listener) {
    return new (require('internal/tls/server').Server)(options, listener);
  },

  /** @param {any[]} args */
  connect(...args) {
    return require('internal/tls/client').connect(...args);
  },

  get rootCertificates() {
    return require('internal/tls/authorities').getCACertificates('bundled');
  },
};

// Many packages load this module and never open a connection.
defineLazy(tls, 'DEFAULT_CIPHERS', () => require('internal/crypto/constants').constants.defaultCipherList);
defineLazyExports(tls, 'internal/tls/alpn', ['convertALPNProtocols']);
defineLazyExports(tls, 'internal/tls/authorities', ['getCACertificates', 'setDefaultCACertificates']);
defineLazyExports(tls, 'internal/tls/context', ['SecureContext', 'createSecureContext']);
defineLazyExports(tls, 'internal/tls/identity', ['checkServerIdentity']);
defineLazyExports(tls, 'internal/tls/server', ['Server']);
defineLazyExports(tls, 'internal/tls/socket', ['TLSSocket']);

module.exports = tls;
