// X509Certificate.
'use strict';

const { copyOf, toBytes } = require('internal/crypto/bytes');
const { ERR_OSSL_EVP_DECODE_ERROR } = require('internal/crypto/errors');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isKeyObject } = require('internal/util/types');
const { kClone } = require('internal/web/cloning');
const { inspectAs, kInspect } = require('internal/web/interface');

const ops = binding('crypto');

/** @typedef {ReturnType<Bindings['crypto']['parseCertificate']>} Fields */
/** @typedef {import('./material').Material} Material */

const SHOWN = [
  ...['subject', 'subjectAltName', 'issuer', 'infoAccess', 'validFrom', 'validTo', 'validFromDate', 'validToDate'],
  ...['fingerprint', 'fingerprint256', 'fingerprint512', 'keyUsage', 'serialNumber'],
  ...['signatureAlgorithm', 'signatureAlgorithmOid'],
];

const names = () => require('internal/crypto/x509_names');
const materials = () => require('internal/crypto/material');

/** @param {Material} material */
const toKeyObject = (material) => require('internal/crypto/key_object').toKeyObject(material);

/** @type {(list: Fields['altNames'], separator: string) => string | undefined} */
const listNames = (list, separator) => list?.map(({ kind, text }) => `${kind}:${text}`).join(separator);

/** @param {Fields['subject']} name */
function structured({ raw, parts }) {
  return { raw: copyOf(raw), rdns: (parts ?? []).map((part) => part.map(({ oid, value }) => ({ oid, value }))) };
}

/** @type {(key: any, type: string) => number} */
function idOfKey(key, type) {
  if (!isKeyObject(key)) throw ERR_INVALID_ARG_TYPE('pkey', 'KeyObject', key);
  const material = materials().materialOf(key);
  if (material.type !== type) throw ERR_INVALID_ARG_VALUE('pkey', key);
  return material.handle.id;
}

/** @type {(certificate: X509Certificate, issuer: X509Certificate | undefined) => void} */
let setIssuer;

class X509Certificate {
  #fields;
  /** @type {X509Certificate | undefined} */
  #issuer;
  /** @type {object | undefined} */
  #publicKey;

  /** @param {any} buffer */
  constructor(buffer) {
    if (typeof buffer !== 'string' && !ArrayBuffer.isView(buffer)) {
      throw ERR_INVALID_ARG_TYPE('buffer', ['string', 'Buffer', 'TypedArray', 'DataView'], buffer);
    }
    this.#fields = ops.parseCertificate(toBytes(buffer, 'buffer'));
  }

  static {
    setIssuer = (certificate, issuer) => {
      certificate.#issuer = issuer;
    };
  }

  get subject() {
    return this.#fields.subject.text || undefined;
  }

  get subjectAltName() {
    return listNames(this.#fields.altNames, ', ');
  }

  get issuer() {
    return this.#fields.issuer.text || undefined;
  }

  get issuerCertificate() {
    return this.#issuer;
  }

  get infoAccess() {
    return listNames(this.#fields.infoAccess, '\n');
  }

  get validFrom() {
    return this.#fields.validFrom;
  }

  get validTo() {
    return this.#fields.validTo;
  }

  get validFromDate() {
    return new Date(this.#fields.notBefore);
  }

  get validToDate() {
    return new Date(this.#fields.notAfter);
  }

  /** @param {string} hash */
  #fingerprint(hash) {
    const { digestOf, hashNamed } = require('internal/crypto/digester');
    const info = hashNamed(hash);
    return digestOf(info, this.#fields.raw, info.size, 'hex').toUpperCase().match(/../g).join(':');
  }

  get fingerprint() {
    return this.#fingerprint('sha1');
  }

  get fingerprint256() {
    return this.#fingerprint('sha256');
  }

  get fingerprint512() {
    return this.#fingerprint('sha512');
  }

  get keyUsage() {
    return this.#fields.extendedUses?.slice();
  }

  get serialNumber() {
    return this.#fields.serialNumber;
  }

  get signatureAlgorithm() {
    return this.#fields.signature.name;
  }

  get signatureAlgorithmOid() {
    return this.#fields.signature.oid;
  }

  get version() {
    return this.#fields.version;
  }

  get subjectName() {
    return structured(this.#fields.subject);
  }

  get issuerName() {
    return structured(this.#fields.issuer);
  }

  get extensions() {
    return (this.#fields.extensions ?? []).map((extension) => ({ ...extension, value: copyOf(extension.value) }));
  }

  get tbs() {
    return copyOf(this.#fields.signed);
  }

  get signature() {
    const { oid, parameters, value } = this.#fields.signature;
    return { algorithm: { oid, ...(parameters && { parameters: copyOf(parameters) }) }, value: copyOf(value) };
  }

  get raw() {
    return copyOf(this.#fields.raw);
  }

  get publicKey() {
    const bytes = this.#fields.publicKey;
    try {
      this.#publicKey ??= toKeyObject(materials().Material.unpack({ type: 'public', bytes }));
    } catch {
      throw ERR_OSSL_EVP_DECODE_ERROR();
    }
    return this.#publicKey;
  }

  get ca() {
    return this.#fields.ca;
  }

  toString() {
    const lines = this.#fields.raw.toString('base64').match(/.{1,64}/g);
    return `-----BEGIN CERTIFICATE-----\n${lines.join('\n')}\n-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }

  /** @type {(name: string, options?: object) => string | undefined} */
  checkHost(name, options) {
    return names().findHost(this.#fields, name, options);
  }

  /** @type {(email: string, options?: object) => string | undefined} */
  checkEmail(email, options) {
    return names().findEmail(this.#fields, email, options);
  }

  /** @type {(ip: string, options?: object) => string | undefined} */
  checkIP(ip, options) {
    return names().findAddress(this.#fields, ip, options);
  }

  /** @param {any} otherCert */
  checkIssued(otherCert) {
    if (!(#fields in Object(otherCert))) throw ERR_INVALID_ARG_TYPE('otherCert', 'X509Certificate', otherCert);
    return ops.certificateIssued(this.#fields.raw, otherCert.#fields.raw);
  }

  /** @param {unknown} pkey */
  checkPrivateKey(pkey) {
    return ops.keyEquals(idOfKey(pkey, 'private'), idOfKey(this.publicKey, 'public'));
  }

  /** @param {unknown} pkey */
  verify(pkey) {
    return ops.certificateSigned(this.#fields.raw, idOfKey(pkey, 'public'));
  }

  toLegacyObject() {
    return require('internal/crypto/x509_legacy').toLegacyObject(this, this.#fields);
  }

  [kClone]() {
    return { module: 'internal/crypto/x509', revive: 'certificateChain', data: [this.#fields.raw] };
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    return inspectAs(
      'X509Certificate',
      Object.fromEntries(SHOWN.map((name) => [name, Reflect.get(this, name)])),
      depth,
      options,
    );
  }
}

/**
 * The first of some certificates, each of which has the next as its issuerCertificate.
 * @param {Uint8Array[]} encoded
 * @returns {X509Certificate | undefined}
 */
function certificateChain(encoded) {
  const chain = encoded.map((der) => new X509Certificate(der));
  for (const [index, certificate] of chain.entries()) setIssuer(certificate, chain[index + 1]);
  return chain[0];
}

module.exports = { X509Certificate, certificateChain };
