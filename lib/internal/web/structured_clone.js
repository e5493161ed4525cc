// The global structuredClone.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { Cargo, pack, unpack } = require('internal/worker/parcel');

/** @param {string} problem */
function badOptions(problem) {
  const message = `Failed to execute 'structuredClone': ${problem}`;
  return Object.assign(ERR_INVALID_ARG_TYPE('options', 'object', undefined), { message });
}

/** @param {any} options */
function readTransfer(options) {
  if (options === undefined || options === null) return [];
  if (Object(options) !== options) throw badOptions('Options cannot be converted to a dictionary');
  const { transfer } = options;
  if (transfer === undefined) return [];
  if (Object(transfer) !== transfer || typeof transfer[Symbol.iterator] !== 'function') {
    throw badOptions('transfer in Options can not be converted to sequence.');
  }
  return [...transfer];
}

/** @type {(value: any, options?: { transfer?: Iterable<unknown> }) => any} */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw ERR_MISSING_ARGS('value');
  const transfer = readTransfer(options);
  if (transfer.length === 0) return unpack(pack(value));
  const cargo = new Cargo().add(transfer);
  const parcel = pack(value, cargo);
  if (cargo.endpoints.length === 0) return unpack(parcel);
  const { open, surrender } = require('internal/worker/endpoint');
  return open(binding('worker').bounce(parcel, surrender(cargo))).message;
}

module.exports = { structuredClone };
