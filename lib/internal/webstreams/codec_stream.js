// What the text and compression streams share: each shows a pair of streams and some fixed settings.
'use strict';

const { ERR_INVALID_THIS } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** The private fields of a subclass go on the object that this is given. */
class Adopter {
  /** @param {object} instance */
  constructor(instance) {
    // biome-ignore lint/correctness/noConstructorReturn: that is its purpose
    return instance;
  }
}

/**
 * Gives a class a getter for each field.
 * @param {Function} type
 * @param {string[]} settings the fields before `readable` and `writable`
 * @returns {(instance: object, pair: any, holder?: any) => void} for its constructor; `holder` has the settings
 */
function defineCodecStream(type, settings = []) {
  class Brand extends Adopter {
    #fields;

    /** @param {object} instance @param {object} fields */
    constructor(instance, fields) {
      super(instance);
      this.#fields = fields;
    }

    /** @param {any} instance */
    static fieldsOf = (instance) => instance.#fields;

    /** @param {any} value */
    static has = (value) => Object(value) === value && #fields in value;
  }
  const { fieldsOf } = Brand;
  for (const name of [...settings, 'readable', 'writable']) {
    const accessor = {
      get [name]() {
        return fieldsOf(this)[name];
      },
    };
    Object.defineProperty(type.prototype, name, Object.getOwnPropertyDescriptor(accessor, name));
  }
  /** @param {number} depth @param {object} options */
  function inspect(depth, options) {
    if (!Brand.has(this)) throw ERR_INVALID_THIS(type.name);
    return inspectAs(type.name, fieldsOf(this), depth, options);
  }
  Object.defineProperty(type.prototype, kInspect, { value: inspect, writable: true, configurable: true });
  defineInterface(type);
  return (instance, { readable, writable }, holder) => {
    new Brand(instance, {
      ...Object.fromEntries(settings.map((name) => [name, holder[name]])),
      readable,
      writable,
    });
  };
}

module.exports = { defineCodecStream };
