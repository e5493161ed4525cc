// node:util. Most programs use a function or two of it, so all but the smallest load on first use.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { debuglog } = require('internal/util/debuglog');
const { deprecate } = require('internal/util/deprecate');
const { promisify } = require('internal/util/promisify');
const { publicTypes } = require('internal/util/types');

/** @type {(subclass: Function, superclass: Function) => void} */
function inherits(subclass, superclass) {
  if (subclass === undefined || subclass === null) throw ERR_INVALID_ARG_TYPE('ctor', 'Function', subclass);
  if (superclass === undefined || superclass === null) throw ERR_INVALID_ARG_TYPE('superCtor', 'Function', superclass);
  const { prototype } = superclass;
  if (prototype === undefined) throw ERR_INVALID_ARG_TYPE('superCtor.prototype', 'Object', prototype);
  Object.setPrototypeOf(subclass.prototype, prototype);
  Object.defineProperty(subclass, 'super_', { value: superclass, writable: true, configurable: true });
}

/** @param {unknown} value */
const toUSVString = (value) => `${value}`.toWellFormed();

/** @param {Promise<unknown>} promise */
function markPromiseAsHandled(promise) {
  if (!publicTypes.isPromise(promise)) throw ERR_INVALID_ARG_TYPE('promise', 'Promise', promise);
  native('inspect').markHandled(promise);
  // This also withdraws a rejection that is already waiting to be reported.
  hooks.rejectionHandled?.(promise);
}

/** @type {(target: any, source: any) => any} */
function _extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

const util = {
  debug: debuglog,
  debuglog,
  deprecate,
  inherits,
  markPromiseAsHandled,
  promisify,
  toUSVString,
  types: publicTypes,
};

const LAZY_EXPORTS = {
  'internal/encoding/text': ['TextDecoder', 'TextEncoder'],
  'internal/util/aborted': ['aborted'],
  'internal/util/call_sites': ['getCallSites'],
  'internal/util/callbackify': ['callbackify'],
  'internal/util/debounce': ['debounce'],
  'internal/util/deep_equal': ['isDeepStrictEqual', 'isPartialDeepStrictEqual'],
  'internal/util/diff': ['diff'],
  'internal/util/inspect': ['format', 'formatWithOptions', 'inspect'],
  'internal/util/mime': ['MIMEParams', 'MIMEType'],
  'internal/util/parse_args': ['parseArgs'],
  'internal/util/parse_env': ['parseEnv'],
  'internal/util/style_text': ['styleText'],
  'internal/util/system': [
    '_errnoException',
    '_exceptionWithHostPort',
    'convertProcessSignalToExitCode',
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
    'setTraceSigInt',
  ],
  'internal/util/terminal_text': ['stripVTControlCharacters'],
  'internal/util/throttle': ['throttle'],
  'internal/web/abort': ['transferableAbortController', 'transferableAbortSignal'],
};
for (const id in LAZY_EXPORTS) defineLazyExports(util, id, LAZY_EXPORTS[id]);

defineLazy(util, '_extend', () =>
  deprecate(_extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
);
defineLazy(util, 'isArray', () =>
  deprecate(Array.isArray, 'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.', 'DEP0044'),
);

module.exports = util;
