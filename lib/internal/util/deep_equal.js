// Deep comparison, in the three senses that assert offers.
'use strict';

const { Kind, kindOf } = require('internal/util/kinds');
const { Matching } = require('internal/util/matching');
const { enumerableKeys, sizeOfMap, sizeOfSet, timeOf, unbox } = require('internal/util/slots');
const { isCryptoKey, isKeyObject, typedArrayName } = require('internal/util/types');
const { isNonFunctionObject } = require('internal/validators');

const { getPrototypeOf, hasOwn, is, keys: keysOf } = Object;
const { propertyIsEnumerable: isEnumerable, toString: objectToString } = Object.prototype;
const { namedKeys, sameBytes } = native('inspect');

/**
 * @param {object} value
 * @returns {number} what a proxy passes for, or what any other object is
 */
function apparentKind(value) {
  if (Array.isArray(value)) return Kind.Array;
  const kind = kindOf(value);
  if (kind !== Kind.Ordinary && kind !== Kind.Proxy && kind !== Kind.Namespace) return kind;
  return value instanceof Error ? Kind.Error : Kind.Ordinary;
}

/** @param {any} value a view or a buffer */
function bytesOf(value) {
  if (!ArrayBuffer.isView(value)) return new Uint8Array(value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/** @type {(value: any) => boolean} */
const isUrl = (value) => hooks.isLoaded('internal/url/url') && require('internal/url/url').isOwnURL(value);

/** Equal types, equal primitives by Object.is, and the same own enumerable properties. */
class Strict {
  /** @type {object[]} */
  #actualPath = [];
  /** @type {object[]} */
  #expectedPath = [];

  /** @param {boolean} [checksClass] */
  constructor(checksClass = false) {
    this.checksClass = checksClass;
  }

  /** @type {(a: any, b: any) => boolean} */
  equal(a, b) {
    if (a === b && a !== 0) return true;
    return isNonFunctionObject(a) && isNonFunctionObject(b) ? this.#sameUnlessCircular(a, b) : this.samePrimitive(a, b);
  }

  /** @type {(a: object, b: object) => boolean} */
  #sameUnlessCircular(a, b) {
    const aRecurs = this.#actualPath.includes(a);
    const bRecurs = this.#expectedPath.includes(b);
    if (aRecurs || bRecurs) return aRecurs && bRecurs;
    this.#actualPath.push(a);
    this.#expectedPath.push(b);
    const result = this.#sameObject(a, b);
    this.#actualPath.pop();
    this.#expectedPath.pop();
    return result;
  }

  /** @type {(a: unknown, b: unknown) => boolean} */
  samePrimitive(a, b) {
    return is(a, b);
  }

  /**
   * Whether the actual value has the right number of elements, members or keys.
   * @type {(actual: number, expected: number) => boolean}
   */
  sameSize(actual, expected) {
    return actual === expected;
  }

  /** @type {(value: object, isIndexed: boolean) => (string | symbol)[]} */
  keysOf(value, isIndexed) {
    return isIndexed ? namedKeys(value) : enumerableKeys(value);
  }

  /** @type {(a: any, b: any) => boolean} */
  #sameObject(a, b) {
    // The constructor is asked first because getPrototypeOf is a call into V8's runtime.
    if (this.checksClass && !this.#sameConstructor(a, b) && getPrototypeOf(a) !== getPrototypeOf(b)) return false;
    const kind = apparentKind(a);
    if (kind !== apparentKind(b) && !(kindOf(a) === Kind.Proxy && kindOf(b) === Kind.Promise)) return false;
    const tag = a[Symbol.toStringTag];
    if (tag !== b[Symbol.toStringTag] && objectToString.call(a) !== objectToString.call(b)) return false;
    const hasContents = kind !== Kind.Ordinary || tag !== undefined;
    if (hasContents && !this.#sameContents(a, b, kind)) return false;
    return this.#sameProperties(a, b, kind === Kind.Array || kind === Kind.TypedArray);
  }

  /** @type {(a: object, b: object) => boolean} */
  #sameConstructor(a, b) {
    const type = a.constructor;
    return type !== undefined && type === b.constructor && !hasOwn(a, 'constructor');
  }

  /** @type {(a: any, b: any, isIndexed: boolean) => boolean} */
  #sameProperties(a, b, isIndexed) {
    const actualKeys = this.keysOf(a, isIndexed);
    const expectedKeys = this.keysOf(b, isIndexed);
    if (!this.sameSize(actualKeys.length, expectedKeys.length)) return false;
    for (let i = 0; i < expectedKeys.length; i++) {
      const key = expectedKeys[i];
      if (actualKeys[i] !== key && !this.hasProperty(a, key)) return false;
      if (!this.equal(a[key], b[key])) return false;
    }
    return true;
  }

  /** @type {(value: object, key: string | symbol) => boolean} */
  hasProperty(value, key) {
    return isEnumerable.call(value, key);
  }

  /** @type {(a: any, b: any, kind: number) => boolean} */
  #sameContents(a, b, kind) {
    switch (kind) {
      case Kind.Array:
        return this.sameSize(a.length, b.length) && this.sameElements(a, b);
      case Kind.TypedArray:
        return typedArrayName(a) === typedArrayName(b) && this.sameBinary(a, b);
      case Kind.DataView:
      case Kind.ArrayBuffer:
      case Kind.SharedArrayBuffer:
        return this.sameBinary(a, b);
      case Kind.Set:
        return this.sameSize(sizeOfSet(a), sizeOfSet(b)) && this.#sameEntries(a, b, false);
      case Kind.Map:
        return this.sameSize(sizeOfMap(a), sizeOfMap(b)) && this.#sameEntries(a, b, true);
      case Kind.Date:
        return is(timeOf(a), timeOf(b));
      case Kind.RegExp:
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case Kind.Boxed:
        return is(unbox(a).primitive, unbox(b).primitive);
      case Kind.Error:
        return ['message', 'name', 'cause', 'errors'].every((key) => this.sameErrorField(a, b, key));
      case Kind.Promise:
      case Kind.WeakMap:
      case Kind.WeakSet:
        return false;
      default:
        return this.#sameHostObject(a, b);
    }
  }

  /**
   * Compares what the library's own classes keep out of sight. Each of them has a tag.
   * @type {(a: any, b: any) => boolean}
   */
  #sameHostObject(a, b) {
    if (isUrl(a) || isUrl(b)) return a.href === b.href;
    if (isKeyObject(a)) return isKeyObject(b) && a.equals(b);
    if (!isCryptoKey(a)) return true;
    const { KeyObject } = /** @type {any} */ (require('crypto'));
    const parts = (/** @type {any} */ key) => [key.extractable, key.algorithm, key.usages, KeyObject.from(key)];
    return isCryptoKey(b) && this.equal(parts(a), parts(b));
  }

  /** @type {(a: any, b: any, key: string) => boolean} */
  sameErrorField(a, b, key) {
    return this.equal(a[key], b[key]) && (key !== 'cause' || hasOwn(a, key) === hasOwn(b, key));
  }

  /** @type {(a: any, b: any) => boolean} */
  sameBinary(a, b) {
    return sameBytes(a, b);
  }

  /** @type {(a: unknown[], b: unknown[]) => boolean} */
  sameElements(a, b) {
    for (let i = 0; i < b.length; i++) {
      const x = a[i];
      const y = b[i];
      if (x === y && x) continue;
      if (!this.equal(x, y)) return false;
      if (x != null && y != null) continue;
      if (!hasOwn(a, i) || !hasOwn(b, i)) return this.#sameSparseElements(a, b, i);
    }
    return true;
  }

  /** @type {(a: unknown[], b: unknown[], start: number) => boolean} */
  #sameSparseElements(a, b, start) {
    const keys = keysOf(a);
    if (keys.length !== keysOf(b).length) return false;
    return keys.slice(start).every((key) => hasOwn(b, key) && this.equal(a[key], b[key]));
  }

  /**
   * Whether a key can equal one that a look-up would not find.
   * @param {unknown} key
   */
  hasLookalikes(key) {
    return isNonFunctionObject(key);
  }

  /**
   * Pairs each expected entry of a set or a map with an actual one of its own.
   * @type {(a: any, b: any, isMap: boolean) => boolean}
   */
  #sameEntries(a, b, isMap) {
    /** @type {Map<unknown, unknown> | undefined} */
    let wanted;
    for (const key of b.keys()) {
      if (a.has(key) && (!isMap || this.equal(a.get(key), b.get(key)))) continue;
      if (!this.hasLookalikes(key)) return false;
      wanted ??= new Map();
      wanted.set(key, isMap ? b.get(key) : undefined);
    }
    if (wanted === undefined) return true;
    const offered = [];
    for (const key of a.keys()) if (this.hasLookalikes(key) && (!b.has(key) || wanted.has(key))) offered.push(key);
    const matching = new Matching(
      offered,
      (x, y) => this.equal(x, y) && (!isMap || this.equal(a.get(x), wanted.get(y))),
    );
    for (const key of wanted.keys()) if (!matching.add(key)) return false;
    return true;
  }
}

/** Primitives by ==, and no regard for classes or symbols. */
class Loose extends Strict {
  /** @type {(a: unknown, b: unknown) => boolean} */
  samePrimitive(a, b) {
    // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
    return !isNonFunctionObject(a) && !isNonFunctionObject(b) && (a == b || is(a, b));
  }

  /** @type {(value: object, isIndexed: boolean) => (string | symbol)[]} */
  keysOf(value, isIndexed) {
    if (!isIndexed) return keysOf(value);
    const keys = namedKeys(value);
    return keys.length === 0 ? keys : keys.filter((/** @type {unknown} */ key) => typeof key === 'string');
  }

  /** @type {(a: any, b: any) => boolean} */
  sameBinary(a, b) {
    if (sameBytes(a, b)) return true;
    if (!typedArrayName(a)?.startsWith('Float') || a.length !== b.length) return false;
    return a.every((/** @type {number} */ element, /** @type {number} */ i) => element === b[i]);
  }

  hasLookalikes() {
    return true;
  }
}

/** The actual value has all that the expected one has, and perhaps more. */
class Partial extends Strict {
  /** @type {(actual: number, expected: number) => boolean} */
  sameSize(actual, expected) {
    return actual >= expected;
  }

  /** @type {(a: any, b: any, key: string) => boolean} */
  sameErrorField(a, b, key) {
    if (key === 'cause') return !hasOwn(b, key) || super.sameErrorField(a, b, key);
    return b[key] === undefined || (key === 'message' && b[key] === '') || this.equal(a[key], b[key]);
  }

  /** @type {(a: any, b: any) => boolean} */
  sameBinary(a, b) {
    return this.#hasSubsequence(bytesOf(a), bytesOf(b));
  }

  /** @type {(a: unknown[], b: unknown[]) => boolean} */
  sameElements(a, b) {
    return this.#hasSubsequence(presentElements(a), presentElements(b));
  }

  /** @type {(a: ArrayLike<unknown>, b: ArrayLike<unknown>) => boolean} */
  #hasSubsequence(a, b) {
    let found = 0;
    for (let i = 0; found < b.length && a.length - i >= b.length - found; i++) if (this.equal(a[i], b[found])) found++;
    return found === b.length;
  }
}

/**
 * An array's elements without its holes.
 * @param {unknown[]} array
 */
function presentElements(array) {
  if (!array.includes(undefined)) return array;
  const indices = keysOf(array).filter((key) => `${Number(key) >>> 0}` === key);
  return indices.map((index) => array[index]);
}

/** @type {(actual: unknown, expected: unknown, skipPrototype?: boolean) => boolean} */
const isDeepStrictEqual = (actual, expected, skipPrototype) => new Strict(!skipPrototype).equal(actual, expected);

/** @type {(actual: unknown, expected: unknown) => boolean} */
const isDeepEqual = (actual, expected) => new Loose().equal(actual, expected);

/** @type {(actual: unknown, expected: unknown) => boolean} */
const isPartialDeepStrictEqual = (actual, expected) => new Partial().equal(actual, expected);

module.exports = { isDeepEqual, isDeepStrictEqual, isPartialDeepStrictEqual };
