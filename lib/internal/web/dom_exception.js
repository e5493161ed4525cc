// DOMException, as Web IDL defines it.
'use strict';

const { ERR_INVALID_THIS } = require('internal/errors');
const { kClone } = require('internal/web/cloning');
const { defineInterface } = require('internal/web/interface');

/** The constant and the name of each legacy code, from 1. Some codes have no name. */
const LEGACY_CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

/** @type {(exception: unknown) => { name: string, message: string }} */
let fieldsOf;

class DOMException extends Error {
  #fields;

  /**
   * @param {any} [message]
   * @param {any} [options] the name, or an object with `name` and `cause`
   */
  constructor(message = '', options = 'Error') {
    const isObject = typeof options === 'object' && options !== null;
    super(undefined, isObject ? options : undefined);
    let name = options;
    if (isObject) name = 'name' in options ? options.name : 'Error';
    this.#fields = { message: `${message}`, name: `${name}` };
  }

  static {
    fieldsOf = (exception) => {
      if (typeof exception === 'object' && exception !== null && #fields in exception) return exception.#fields;
      throw ERR_INVALID_THIS('DOMException');
    };
  }

  get code() {
    const { name } = fieldsOf(this);
    return LEGACY_CODES.findIndex((entry) => entry[1] === name) + 1;
  }

  [kClone]() {
    if (!(#fields in this))
      return { module: 'internal/worker/parcel', revive: 'itself', data: { .../** @type {object} */ (this) } };
    const { quota, requested, stack } = /** @type {any} */ (this);
    const limits = this instanceof QuotaExceededError ? { quota, requested } : undefined;
    return { module: 'internal/web/dom_exception', revive: 'revive', data: { ...this.#fields, stack, limits } };
  }
}
for (const field of ['name', 'message']) {
  Object.defineProperty(DOMException.prototype, field, {
    configurable: true,
    get() {
      return fieldsOf(this)[field];
    },
  });
}
defineInterface(DOMException, Object.fromEntries(LEGACY_CODES.map(([constant], i) => [constant, i + 1])));

/**
 * @param {any} value
 * @param {string} name
 */
function toAmount(value, name) {
  if (value === undefined) return null;
  const amount = +value;
  if (!Number.isFinite(amount))
    throw new TypeError(`Cannot convert options.${name} to a double: the value is not finite`);
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

class QuotaExceededError extends DOMException {
  #quota;
  #requested;

  /**
   * @param {any} [message]
   * @param {{ quota?: number, requested?: number }} [options]
   */
  constructor(message = '', options = undefined) {
    super(message, 'QuotaExceededError');
    this.#quota = toAmount(options?.quota, 'quota');
    this.#requested = toAmount(options?.requested, 'requested');
    if (this.#requested !== null && this.#requested < this.#quota) {
      throw new RangeError('options.requested must not be less than options.quota');
    }
  }

  get quota() {
    return this.#quota;
  }

  get requested() {
    return this.#requested;
  }
}
defineInterface(QuotaExceededError);

/** @param {{ name: string, message: string, stack: string, limits?: { quota: number, requested: number } }} data */
function revive({ name, message, stack, limits }) {
  const exception = limits
    ? new QuotaExceededError(message, { quota: limits.quota ?? undefined, requested: limits.requested ?? undefined })
    : new DOMException(message, name);
  exception.stack = stack;
  return exception;
}

module.exports = { DOMException, QuotaExceededError, revive };
