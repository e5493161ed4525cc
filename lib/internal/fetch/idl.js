// The conversions and complaints of Web IDL, in the words that Node's fetch uses.
'use strict';

const { URL } = require('internal/url/url');

/** @type {(given: number, needed: number, where: string) => void} */
function requireArguments(given, needed, where) {
  if (given >= needed) return;
  const noun = needed === 1 ? 'argument' : 'arguments';
  throw new TypeError(`${where}: ${needed} ${noun} required, but${given > 0 ? ' only' : ''} ${given} found.`);
}

/** @param {unknown} value */
function toByteString(value) {
  const text = `${value}`;
  const at = text.search(/[^\0-\xff]/);
  if (at < 0) return text;
  const problem = `the character at index ${at} has a value of ${text.charCodeAt(at)} which is greater than 255.`;
  throw new TypeError(`Cannot convert argument to a ByteString because ${problem}`);
}

const EMPTY = Object.freeze({});

/** @type {(value: any, where: string) => any} */
function toDictionary(value, where) {
  if (value === undefined || value === null) return EMPTY;
  if (Object(value) === value) return value;
  throw new TypeError(`${where}: Expected ${String(value)} to be one of: Null, Undefined, Object.`);
}

/** @type {(value: unknown, choices: string[], where: string) => string} */
function toChoice(value, choices, where) {
  const text = `${value}`;
  if (choices.includes(text)) return text;
  throw new TypeError(`${where}: ${text} is not an accepted type. Expected one of ${choices.join(', ')}.`);
}

/**
 * Parses the URL of a WebSocket or an EventSource.
 * @param {string} text
 */
function toSocketURL(text) {
  const url = URL.parse(text);
  if (url !== null) return url;
  throw new (require('internal/web/dom_exception').DOMException)('TypeError: Invalid URL', 'SyntaxError');
}

/**
 * Gives a class of pairs its methods of iteration. They see the changes that are made meanwhile.
 * @param {any} type
 * @param {(instance: any) => any[][]} pairsOf
 */
function defineIteration(type, pairsOf) {
  class PairIterator extends Iterator {
    #index = 0;
    #target;
    #part;

    /**
     * @param {unknown} target
     * @param {number} [part] of each pair
     */
    constructor(target, part) {
      super();
      this.#target = target;
      this.#part = part;
    }

    next() {
      const pair = pairsOf(this.#target)[this.#index];
      if (pair === undefined) return { value: undefined, done: true };
      this.#index++;
      return { value: this.#part === undefined ? [pair[0], pair[1]] : pair[this.#part], done: false };
    }
  }
  Object.defineProperty(PairIterator.prototype, Symbol.toStringTag, {
    value: `${type.name} Iterator`,
    configurable: true,
  });
  /** @type {ThisType<any>} */
  const methods = {
    keys() {
      return new PairIterator(this, 0);
    },
    values() {
      return new PairIterator(this, 1);
    },
    entries() {
      return new PairIterator(this);
    },
    /** @type {(this: any, callback: Function, receiver?: unknown) => void} */
    forEach(callback, receiver = undefined) {
      if (typeof callback !== 'function') {
        throw new TypeError(`Failed to execute 'forEach' on '${type.name}': parameter 1 is not of type 'Function'.`);
      }
      for (const [name, value] of new PairIterator(this)) callback.call(receiver, value, name, this);
    },
  };
  Object.assign(type.prototype, methods);
  Object.defineProperty(type.prototype, Symbol.iterator, {
    value: type.prototype.entries,
    writable: true,
    configurable: true,
  });
}

/** Given to a constructor in place of its first argument, with the new object's state as the second. */
const kAdopt = Symbol('adopt');

module.exports = {
  defineIteration,
  kAdopt,
  requireArguments,
  toByteString,
  toChoice,
  toDictionary,
  toSocketURL,
};
