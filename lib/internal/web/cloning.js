// How a class of the library lets structuredClone and message ports carry its instances.
'use strict';

/**
 * The receiver calls require(module)[revive](data). The data is cloned in turn, with `transfer` as its transfer list.
 * @typedef {{ module: string, revive: string, data: unknown, transfer?: unknown[] }} Packed
 */

/** A method that returns a Packed copy of the object. */
const kClone = Symbol('clone');

/** A method that returns the object Packed, and leaves it unusable. It is called for objects in a transfer list. */
const kTransfer = Symbol('transfer');

/** Set to true on a prototype whose instances can be neither cloned nor transferred. */
const kUncloneable = Symbol('uncloneable');

/**
 * Objects that a transfer list may not hold, such as the memory behind pooled Buffers.
 * @type {WeakSet<object>}
 */
const untransferable = new WeakSet();

module.exports = { kClone, kTransfer, kUncloneable, untransferable };
