// The certificate authorities that are trusted when a context names none of its own.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { getOption } = require('internal/options');
const { disposeWith } = require('internal/resources');
const { validateArray, validateString } = require('internal/validators');

const ops = binding('tls');

/** Where distributions keep their bundles. */
const SYSTEM_FILES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
const SYSTEM_FOLDER = '/etc/ssl/certs';

/** @type {Record<string, readonly string[]>} */
const lists = {};
/** @type {string[] | undefined} */
let replacements;
/** @type {{ id: number } | undefined} */
let store;

/** @param {string} path */
const readCertificates = (path) => ops.splitCertificates(require('fs').readFileSync(path), false);

/** @type {(read: () => string[]) => string[]} */
function orNone(read) {
  try {
    return read();
  } catch {
    return [];
  }
}

function loadSystem() {
  const fs = require('fs');
  const { SSL_CERT_FILE, SSL_CERT_DIR = SYSTEM_FOLDER } = process.env;
  const inFolders = SSL_CERT_DIR.split(':').flatMap((folder) =>
    orNone(() => fs.readdirSync(folder).map((name) => `${folder}/${name}`)),
  );
  const paths = [...(SSL_CERT_FILE === undefined ? SYSTEM_FILES : [SSL_CERT_FILE]), ...inFolders];
  return [...new Set(paths.flatMap((path) => orNone(() => readCertificates(path))))];
}

function loadExtra() {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? readCertificates(path).map((text) => `${text}\n`) : [];
  } catch (error) {
    const reason = require('util').getSystemErrorMap().get(error.errno)?.[1] ?? error.message;
    const sentence = reason[0].toUpperCase() + reason.slice(1);
    process.stderr.write(`Warning: Ignoring extra certs from \`${path}\`, load failed: ${sentence}\n`);
    return [];
  }
}

const usesBundled = () => replacements === undefined && !getOption('--use-openssl-ca');

/** What is trusted by default, apart from the bundled roots. */
function unbundled() {
  if (replacements !== undefined) return replacements;
  const usesSystem = !usesBundled() || getOption('--use-system-ca', process.env.NODE_USE_SYSTEM_CA === '1');
  return [...(usesSystem ? getCACertificates('system') : []), ...getCACertificates('extra')];
}

/** @type {Record<string, () => string[]>} */
const loaders = {
  __proto__: null,
  bundled: ops.bundledCertificates,
  system: loadSystem,
  extra: loadExtra,
  default: () => [...(usesBundled() ? getCACertificates('bundled') : []), ...unbundled()],
};

/** @returns {readonly string[]} */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!(type in loaders)) throw ERR_INVALID_ARG_VALUE('type', type);
  lists[type] ??= Object.freeze(loaders[type]());
  return lists[type];
}

/** @param {(string | ArrayBufferView)[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  certs.forEach((cert, i) => {
    if (typeof cert === 'string' || ArrayBuffer.isView(cert)) return;
    throw ERR_INVALID_ARG_TYPE(`certs[${i}]`, ['string', 'ArrayBufferView'], cert);
  });
  const found = new Set(certs.flatMap((cert) => ops.splitCertificates(cert, true)));
  if (certs.length > 0 && found.size === 0) {
    throw require('internal/crypto/errors').ERR_CRYPTO_OPERATION_FAILED(
      'No valid certificates found in the provided array',
    );
  }
  replacements = [...found].map((text) => `${text}\n`);
  lists.default = undefined;
  store = undefined;
}

/** The default authorities as a resource in Go, which lives as long as the returned object. */
function defaultStore() {
  if (store === undefined) {
    store = { id: ops.newStore(usesBundled(), unbundled().join('\n')) };
    disposeWith(store, store.id);
  }
  return store;
}

module.exports = { defaultStore, getCACertificates, setDefaultCACertificates };
