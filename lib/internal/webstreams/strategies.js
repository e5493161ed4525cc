// The two built-in queuing strategies.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_OPTION } = require('internal/errors');
const { isObject } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { countOne, requireObject } = require('internal/webstreams/arguments');

/** @type {(name: string, size: (chunk: any) => number) => any} */
function defineStrategy(name, size) {
  class Strategy {
    #highWaterMark;

    /** @param {any} init */
    constructor(init) {
      requireObject(init, 'init');
      const { highWaterMark } = init;
      if (highWaterMark === undefined) throw ERR_MISSING_OPTION('init.highWaterMark');
      this.#highWaterMark = +highWaterMark;
    }

    /** @param {any} value */
    static #markOf(value) {
      if (!isObject(value) || !(#highWaterMark in value)) throw ERR_INVALID_THIS(name);
      return value.#highWaterMark;
    }

    get highWaterMark() {
      return Strategy.#markOf(this);
    }

    get size() {
      Strategy.#markOf(this);
      return size;
    }

    /** @param {number} depth @param {object} options */
    [kInspect](depth, options) {
      return inspectAs(name, { highWaterMark: this.highWaterMark }, depth, options);
    }
  }
  Object.defineProperty(size, 'name', { value: 'size' });
  defineInterface(Object.defineProperty(Strategy, 'name', { value: name }));
  return Strategy;
}

module.exports = {
  ByteLengthQueuingStrategy: defineStrategy('ByteLengthQueuingStrategy', (chunk) => chunk.byteLength),
  CountQueuingStrategy: defineStrategy('CountQueuingStrategy', countOne),
};
