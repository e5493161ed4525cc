// Classes in the old style, which packages call without `new` and inherit from with `Base.call(this)`.
'use strict';

/**
 * Completes such a constructor.
 * @template {Function} T
 * @param {T} type
 * @param {Function} base
 * @param {ThisType<any> & Record<string | symbol, any>} members
 * @returns {any}
 */
function extend(type, base, members) {
  Object.setPrototypeOf(type, base);
  Object.setPrototypeOf(type.prototype, base.prototype);
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    Object.defineProperty(type.prototype, name, { ...descriptor, enumerable: 'value' in descriptor });
  }
  for (const symbol of Object.getOwnPropertySymbols(members)) type.prototype[symbol] = members[symbol];
  return type;
}

module.exports = { extend };
