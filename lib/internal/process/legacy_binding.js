// process.binding, with the parts of Node's internals that packages still read.
'use strict';

const { defineError } = require('internal/errors');
const { byErrno, errnoDescription, errnoName } = require('internal/errors/errno');

const ERR_INVALID_MODULE = defineError('ERR_INVALID_MODULE', Error, (name) => `No such binding: ${name}`);

const LEGACY_TYPE_CHECKS =
  'AnyArrayBuffer ArrayBuffer ArrayBufferView AsyncFunction DataView Date External Map MapIterator NativeError ' +
  'Promise RegExp Set SetIterator TypedArray Uint8Array';

/** @type {Record<string, () => object>} */
const makers = {
  buffer: () => ({ kMaxLength: require('buffer').kMaxLength, kStringMaxLength: require('buffer').kStringMaxLength }),
  config: () => ({ hasIntl: true, hasOpenSSL: true, hasInspector: false, fipsMode: false, isDebugBuild: false }),
  constants: () => ({
    os: require('os').constants,
    fs: require('fs').constants,
    get crypto() {
      return require('crypto').constants;
    },
    get zlib() {
      return require('zlib').constants;
    },
  }),
  // Packages read only the names, to list the built-in modules.
  natives: () => Object.fromEntries(require('module').builtinModules.map((/** @type {string} */ id) => [id, ''])),
  util: () =>
    Object.fromEntries(LEGACY_TYPE_CHECKS.split(' ').map((type) => [`is${type}`, require('util/types')[`is${type}`]])),
  uv: () => ({
    ...Object.fromEntries([...byErrno].map(([errno, [name]]) => [`UV_${name}`, errno])),
    errname: errnoName,
    getErrorMap: () => new Map(byErrno),
    getErrorMessage: errnoDescription,
  }),
};

/** @type {Map<string, object>} */
const made = new Map();

/** @param {string} name */
function legacyBinding(name) {
  if (!Object.hasOwn(makers, name)) throw new Error(`No such module: ${name}`);
  if (!made.has(name)) made.set(name, makers[name]());
  return made.get(name);
}

/** @param {string} name */
function _linkedBinding(name) {
  throw ERR_INVALID_MODULE(name);
}

module.exports = { _linkedBinding, binding: legacyBinding };
