// Secure contexts: checks the options, and has Go parse them once for many connections.
'use strict';

const { copyOf, toBytes } = require('internal/crypto/bytes');
const { randomBytes } = require('internal/crypto/random');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { dispose, disposeWith } = require('internal/resources');
const { defaultStore } = require('internal/tls/authorities');
const { unsupported } = require('internal/tls/errors');
const { versionRange } = require('internal/tls/versions');
const { isGiven, validateBuffer, validateInt32, validateString } = require('internal/validators');

const ops = binding('tls');

const TICKET_KEYS_SIZE = 48;
const DEFAULT_SESSION_SECONDS = 7200;
const SSL_OP_NO_TICKET = 0x4000;
const SSL_OP_CIPHER_SERVER_PREFERENCE = 0x400000;

/** @type {(value: any) => any[]} */
const listOf = (value) => (value ? [value].flat() : []);

/** @type {(value: any, name: string) => string | ArrayBufferView} */
function checkData(value, name) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value;
  throw ERR_INVALID_ARG_TYPE(`options.${name}`, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** @type {(options: any, name: string) => (string | ArrayBufferView)[]} */
const dataList = (options, name) => listOf(options[name]).map((value) => checkData(value, name));

/**
 * Reads `key` or `pfx`, whose entries may be objects with a passphrase of their own.
 * @type {(options: any, name: string, field: string) => { data: unknown, passphrase?: string }[]}
 */
function secretList(options, name, field) {
  const isList = Array.isArray(options[name]);
  return listOf(options[name]).map((entry) => {
    const isWrapped = isList && entry?.[field] !== undefined;
    const data = checkData(isWrapped ? entry[field] : entry, name);
    const passphrase = isWrapped && entry.passphrase !== undefined ? entry.passphrase : options.passphrase;
    if (isGiven(passphrase)) validateString(passphrase, 'options.passphrase');
    return { data, passphrase };
  });
}

/** @param {any} options */
function validateScalars(options) {
  const texts = 'ciphers ecdhCurve sigalgs sessionIdContext privateKeyIdentifier privateKeyEngine clientCertEngine';
  for (const name of texts.split(' ')) {
    if (!isGiven(options[name]) || typeof options[name] === 'string') continue;
    const types = name.endsWith('Engine') || name.endsWith('Identifier') ? ['string', 'null', 'undefined'] : 'string';
    throw ERR_INVALID_ARG_TYPE(`options.${name}`, types, options[name]);
  }
  if (options.sigalgs === '') throw ERR_INVALID_ARG_VALUE('options.sigalgs', '');
  if (options.dhparam) checkData(options.dhparam, 'dhparam');
  if (isGiven(options.sessionTimeout)) validateInt32(options.sessionTimeout, 'options.sessionTimeout', 0);
  if (options.clientCertEngine || options.privateKeyEngine) throw unsupported('An OpenSSL engine');
  if (!isGiven(options.ticketKeys)) return;
  validateBuffer(options.ticketKeys, 'options.ticketKeys');
  if (options.ticketKeys.byteLength !== TICKET_KEYS_SIZE) {
    throw ERR_INVALID_ARG_VALUE('options.ticketKeys', options.ticketKeys.byteLength, 'must be exactly 48 bytes');
  }
}

/**
 * Returns the options as tlsconn.Settings.
 * @param {any} options
 */
function readSettings(options) {
  const tls = require('tls');
  const [minVersion, maxVersion] = versionRange(options);
  validateScalars(options);
  return {
    authorities: dataList(options, 'ca'),
    chains: dataList(options, 'cert'),
    keys: secretList(options, 'key', 'pem'),
    archives: secretList(options, 'pfx', 'buf'),
    revocations: dataList(options, 'crl'),
    allowsPartialChain: Boolean(options.allowPartialTrustChain),
    minVersion,
    maxVersion,
    ciphers: options.ciphers || tls.DEFAULT_CIPHERS,
    curves: options.ecdhCurve ?? tls.DEFAULT_ECDH_CURVE,
    honorsOrder: Boolean(options.honorCipherOrder || options.secureOptions & SSL_OP_CIPHER_SERVER_PREFERENCE),
    refusesTickets: Boolean(options.secureOptions & SSL_OP_NO_TICKET),
    sessionScope: options.sessionIdContext,
    sessionSeconds: options.sessionTimeout || DEFAULT_SESSION_SECONDS,
  };
}

/** What `secureContext.context` holds. Go's context never changes, so a change here makes another. */
class NativeContext {
  #settings;
  #store;
  #id = 0;
  /** @type {Buffer} */
  #ticketKeys;

  /** @param {any} options */
  constructor(options) {
    this.#settings = readSettings(options);
    this.#store = options.ca ? undefined : defaultStore();
    this.setTicketKeys(options.ticketKeys ?? randomBytes(TICKET_KEYS_SIZE));
    this.build();
  }

  /** Returns the resource in Go. */
  build() {
    if (this.#id === 0) {
      this.#id = disposeWith(this, ops.newContext(this.#settings, this.#store?.id ?? 0));
      ops.contextSetTicketKeys(this.#id, this.#ticketKeys);
    }
    return this.#id;
  }

  #outdate() {
    dispose(this.#id);
    this.#id = 0;
  }

  /** @param {string | ArrayBufferView} pem */
  addCACert(pem) {
    this.#settings.authorities.push(checkData(pem, 'ca'));
    this.#outdate();
  }

  /** @param {string | ArrayBufferView} pem */
  addCRL(pem) {
    this.#settings.revocations.push(checkData(pem, 'crl'));
    this.#outdate();
  }

  addRootCerts() {
    this.#store = defaultStore();
    this.#outdate();
  }

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    this.#ticketKeys = copyOf(toBytes(keys, 'keys'));
    if (this.#id !== 0) ops.contextSetTicketKeys(this.#id, this.#ticketKeys);
  }

  getTicketKeys() {
    return copyOf(this.#ticketKeys);
  }

  getCertificate() {
    return ops.contextOwnChain(this.build())[0] ?? null;
  }

  getIssuer() {
    return ops.contextOwnChain(this.build())[1] ?? null;
  }

  getMinProto() {
    return this.#settings.minVersion;
  }

  getMaxProto() {
    return this.#settings.maxVersion;
  }
}

/**
 * @this {any}
 * @param {string} [secureProtocol]
 * @param {number} [secureOptions]
 * @param {string} [minVersion]
 * @param {string} [maxVersion]
 */
function SecureContext(secureProtocol, secureOptions, minVersion, maxVersion) {
  return createSecureContext({ secureProtocol, secureOptions, minVersion, maxVersion });
}

/**
 * @param {any} [options]
 * @returns {{ context: NativeContext }}
 */
function createSecureContext(options) {
  return /** @type {any} */ ({ __proto__: SecureContext.prototype, context: new NativeContext(options || {}) });
}

module.exports = { NativeContext, SecureContext, TICKET_KEYS_SIZE, createSecureContext };
