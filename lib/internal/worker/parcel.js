// Packs values for another thread and unpacks them. V8 clones the language's own types; this adds the library's.
'use strict';

const { isArrayBuffer } = require('internal/util/types');
const { kClone, kTransfer, kUncloneable, untransferable } = require('internal/web/cloning');

const natives = native('clone');

/** @typedef {import('internal/worker/endpoint').Endpoint} Endpoint */
/** @typedef {import('internal/web/cloning').Packed} Packed */

/**
 * A vm context that receives messages.
 * @typedef {object} Realm
 * @property {object} context
 * @property {(descriptions: any[], endpoints?: Endpoint[]) => object[]} reviveAll
 * @property {(endpoint: Endpoint) => object} portOf
 */

/** The Endpoint behind a port. */
const kEndpoint = Symbol('endpoint');

/** @type {WeakSet<object> | undefined} */
let uncloneable;

/**
 * The prototype of the objects that need not be checked for a mark.
 * @type {object | undefined}
 */
let unmarked = Object.prototype;

/** @type {never[]} */
const NONE = [];

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new (require('internal/web/dom_exception').DOMException)(message, 'DataCloneError');
}

/** @param {object} object */
function isHost(object) {
  return kClone in object || kTransfer in object || kEndpoint in object || isUncloneable(object);
}

/**
 * The mark on a prototype is for its instances, and not for a subclass's prototype.
 * @param {any} object
 */
const isUncloneable = (object) =>
  (object[kUncloneable] === true && !Object.hasOwn(object, 'constructor')) || uncloneable?.has(object) === true;

/** What one message moves, as opposed to copies. */
class Cargo {
  /** @type {ArrayBuffer[]} */
  buffers = [];
  /** @type {Endpoint[]} */
  endpoints = [];
  /** @type {Map<unknown, number>} each listed object, with its place among the endpoints if it has one */
  #listed = new Map();
  /** The listed objects with a kTransfer method that has not been called. */
  #waiting = new Set();

  /** @type {(list: Iterable<any>, source?: Endpoint) => Cargo} */
  add(list, source) {
    for (const item of list) {
      if (Object(item) !== item) refuse('Found invalid object in transferList');
      if (untransferable.has(item)) refuse('Cannot transfer object of unsupported type.');
      const endpoint = item[kEndpoint];
      if (this.#listed.has(item)) {
        refuse(`Transfer list contains duplicate ${isArrayBuffer(item) ? 'ArrayBuffer' : item.constructor.name}`);
      }
      this.#listed.set(item, endpoint === undefined ? -1 : this.endpoints.length);
      if (isArrayBuffer(item)) this.buffers.push(item);
      else if (endpoint !== undefined) this.#addEndpoint(endpoint, source);
      else if (typeof item[kTransfer] === 'function') this.#waiting.add(item);
      else refuse('Found invalid object in transferList');
    }
    return this;
  }

  /** @type {(endpoint: Endpoint, source?: Endpoint) => void} */
  #addEndpoint(endpoint, source) {
    if (endpoint === source) refuse('Transfer list contains source port');
    if (!endpoint.open) refuse('MessagePort in transfer list is already detached');
    this.endpoints.push(endpoint);
  }

  /**
   * A port's place in the message, or the Packed form of another object.
   * @param {any} object
   * @returns {number | Packed}
   */
  describe(object) {
    if (this.#listed.has(object) && kEndpoint in object) return this.#listed.get(object);
    if (this.#waiting.delete(object)) return this.#takeTransfers(object[kTransfer]());
    if (isUncloneable(object)) refuse('Cannot clone object of unsupported type.');
    if (typeof object[kClone] === 'function') return this.#takeTransfers(object[kClone]());
    if (isHost(object)) refuse('Object that needs transfer was found in message but not listed in transferList');
    if (!require('internal/process/env').isHostEnv(object)) refuse('Cannot clone object of unsupported type.');
    return { module: 'internal/worker/parcel', revive: 'itself', data: { ...object } };
  }

  /** @param {Packed} packed */
  #takeTransfers({ module, revive, data, transfer = NONE }) {
    this.add(transfer);
    return { module, revive, data };
  }

  /** A listed object is used up even if the value does not mention it. */
  abandonUnmentioned() {
    for (const object of this.#waiting) {
      for (const item of object[kTransfer]().transfer ?? NONE) item[kEndpoint]?.close();
    }
  }
}

/**
 * The cargo of the innermost pack in progress, made when first needed.
 * @type {Cargo | undefined}
 */
let currentCargo;

/** @param {object[]} objects */
function describeAll(objects) {
  currentCargo ??= new Cargo();
  const cargo = currentCargo;
  return objects.map((object) => cargo.describe(object));
}

/**
 * Returns the id of a parcel, which must be sent, unpacked or discarded.
 * @param {unknown} value
 * @param {InstanceType<typeof Cargo>} [cargo]
 * @returns {number}
 */
function pack(value, cargo) {
  const outer = currentCargo;
  currentCargo = cargo;
  try {
    const parcel = natives.pack(value, cargo?.buffers ?? NONE, isHost, describeAll, refuse, unmarked);
    cargo?.abandonUnmentioned();
    return parcel;
  } finally {
    currentCargo = outer;
  }
}

/**
 * @param {(number | Packed)[]} descriptions
 * @param {Endpoint[]} [endpoints]
 */
function reviveAll(descriptions, endpoints) {
  return descriptions.map((each) =>
    typeof each === 'number'
      ? require('internal/worker/port').portOf(endpoints[each])
      : require(each.module)[each.revive](each.data),
  );
}

/** @type {(parcel: number, endpoints?: Endpoint[], realm?: Realm) => any} */
function unpack(parcel, endpoints, realm) {
  if (realm !== undefined) {
    return natives.unpack(parcel, (/** @type {any[]} */ each) => realm.reviveAll(each, endpoints), realm.context);
  }
  if (endpoints === undefined) return natives.unpack(parcel, reviveAll);
  return natives.unpack(parcel, (/** @type {any[]} */ descriptions) => reviveAll(descriptions, endpoints));
}

/** @param {any} object */
function markAsUncloneable(object) {
  uncloneable ??= new WeakSet();
  unmarked = undefined;
  if (Object(object) === object) uncloneable.add(object);
}

/** @param {any} object */
function markAsUntransferable(object) {
  if (Object(object) === object) untransferable.add(object);
}

/** @param {any} object */
function isMarkedAsUntransferable(object) {
  return untransferable.has(object);
}

module.exports = {
  Cargo,
  isMarkedAsUntransferable,
  itself: (/** @type {unknown} */ value) => value,
  kEndpoint,
  markAsUncloneable,
  markAsUntransferable,
  pack,
  unpack,
};
