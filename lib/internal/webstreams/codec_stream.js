// What the text and compression streams share: each shows a pair of streams and some fixed settings.
'use strict';

const { ERR_INVALID_THIS } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/**
 * Gives a class a getter for each field.
 * @param {Function} type
 * @param {string[]} settings the fields before `readable` and `writable`
 * @returns {(instance: object, pair: any, holder?: any) => void} for its constructor; `holder` has the settings
 */
function defineCodecStream(type, settings = []) {
  /** @type {WeakMap<object, Record<string, unknown>>} */
  const instances = new WeakMap();
  const fieldsOf = (/** @type {object} */ instance) => {
    if (!instances.has(instance)) throw ERR_INVALID_THIS(type.name);
    return instances.get(instance);
  };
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
    return inspectAs(type.name, fieldsOf(this), depth, options);
  }
  Object.defineProperty(type.prototype, kInspect, { value: inspect, writable: true, configurable: true });
  defineInterface(type);
  return (instance, { readable, writable }, holder) => {
    instances.set(instance, {
      ...Object.fromEntries(settings.map((name) => [name, holder[name]])),
      readable,
      writable,
    });
  };
}

module.exports = { defineCodecStream };
