// The methods of a TLSSocket that describe its connection. Most return null once it is destroyed.
'use strict';

const { ERR_TLS_INVALID_STATE, unsupported } = require('internal/tls/errors');
const { kContext } = require('internal/tls/questions');
const { versionName } = require('internal/tls/versions');
const { validateBuffer, validateInteger, validateString } = require('internal/validators');

const ops = binding('tls');

/** The most that HKDF gives under SHA-256. */
const MAX_KEYING_MATERIAL = 255 * 32;

/** By their numbers in TLS. */
const keyExchanges = {
  23: { type: 'ECDH', name: 'prime256v1', size: 256 },
  24: { type: 'ECDH', name: 'secp384r1', size: 384 },
  25: { type: 'ECDH', name: 'secp521r1', size: 521 },
  29: { type: 'ECDH', name: 'X25519', size: 253 },
  4587: { type: 'TLSGroup', name: 'SecP256r1MLKEM768' },
  4588: { type: 'TLSGroup', name: 'X25519MLKEM768' },
  4589: { type: 'TLSGroup', name: 'SecP384r1MLKEM1024' },
};

/** @type {(chain: Buffer[]) => any} */
const linkChain = (chain) => require('internal/crypto/x509').certificateChain(chain);

/** @param {Buffer} der */
const legacyCertificate = (der) => linkChain([der]).toLegacyObject();

/** @param {Buffer[]} chain */
function linkLegacyChain(chain) {
  const certificates = chain.map(legacyCertificate);
  certificates.forEach((certificate, i) => {
    const isRoot = JSON.stringify(certificate.subject) === JSON.stringify(certificate.issuer);
    const issuer = certificates[i + 1] ?? (isRoot ? certificate : undefined);
    if (issuer) certificate.issuerCertificate = issuer;
  });
  return certificates[0];
}

/** @type {(socket: any) => Buffer | null | undefined} */
const ownCertificate = (socket) => socket._handle?.details?.own[0] ?? socket[kContext].getCertificate();

/**
 * Go reveals only the first Finished message, and only before TLS 1.3.
 * @type {(socket: any, isOwn: boolean) => Buffer | null | undefined}
 */
function finishedMessage(socket, isOwn) {
  const details = socket._handle?.details;
  if (!details) return socket.destroyed ? null : undefined;
  const sentFirst = Boolean(socket._tlsOptions.isServer) === socket._handle.outcome.resumed;
  if (details.firstFinished.length > 0 && sentFirst === isOwn) return details.firstFinished;
  throw unsupported('Reading this Finished message');
}

/** @type {ThisType<any> & Record<string, any>} */
const inspectionMethods = {
  getProtocol() {
    return this.destroyed ? null : versionName(this._handle?.outcome?.version ?? this[kContext].getMaxProto());
  },

  getCipher() {
    return this.destroyed ? null : this._handle?.getCipher();
  },

  getEphemeralKeyInfo() {
    if (this.destroyed || this._tlsOptions.isServer) return null;
    return { type: undefined, name: undefined, size: undefined, ...keyExchanges[this._handle?.details?.curve] };
  },

  isSessionReused() {
    return this.destroyed ? null : (this._handle?.outcome?.resumed ?? false);
  },

  /** @param {boolean} [detailed] */
  getPeerCertificate(detailed) {
    if (this.destroyed) return null;
    const chain = this._handle?.details?.peer ?? [];
    if (chain.length === 0) return {};
    return detailed ? linkLegacyChain(chain) : legacyCertificate(chain[0]);
  },

  getCertificate() {
    if (this.destroyed) return null;
    const der = ownCertificate(this);
    return der ? legacyCertificate(der) : {};
  },

  getPeerX509Certificate() {
    const chain = this._handle?.details?.peer;
    return chain?.length > 0 ? linkChain(chain) : undefined;
  },

  getX509Certificate() {
    const der = this.destroyed ? undefined : ownCertificate(this);
    return der ? linkChain([der]) : undefined;
  },

  getFinished() {
    return finishedMessage(this, true);
  },

  getPeerFinished() {
    return finishedMessage(this, false);
  },

  getSharedSigalgs() {
    throw unsupported('getSharedSigalgs()');
  },

  /** @type {(this: any, length: number, label: string, context?: Buffer) => Buffer} */
  exportKeyingMaterial(length, label, context) {
    validateInteger(length, 'length', 1, MAX_KEYING_MATERIAL);
    validateString(label, 'label');
    if (context !== undefined) validateBuffer(context, 'context');
    if (!this._handle?.outcome) throw ERR_TLS_INVALID_STATE();
    return ops.exportKeyingMaterial(this._handle.id, length, label, context !== undefined, context);
  },
};

module.exports = { inspectionMethods };
