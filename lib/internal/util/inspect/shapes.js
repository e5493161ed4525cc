// Decides, for each kind of object, what goes around its entries and which entries it has.
'use strict';

const contents = require('internal/util/inspect/contents');
const { functionHeading, plainTitle, tagSuffix, title } = require('internal/util/inspect/naming');
const { showPrimitive } = require('internal/util/inspect/primitives');
const { Kind } = require('internal/util/kinds');
const slots = require('internal/util/slots');
const { typedArrayName } = require('internal/util/types');

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */
/** @typedef {import('internal/util/inspect/contents').Contents} Contents */
/** @typedef {{ head: string, open: string, close: string }} Shape */
/** @typedef {(printer: Printer, value: any, name: string | null, tag: string) => Outline} Outliner */

const { ownKeys } = Reflect;
const { externalAddress, namedKeys } = native('inspect');
const { toISOString } = Date.prototype;
const { toString: regExpToString } = RegExp.prototype;

/** An object before its entries are shown: `head open ...entries close`. */
class Outline {
  /**
   * @param {(string | symbol)[]} keys
   * @param {string} open
   * @param {Contents} [contentsOf] left out if there are none
   */
  constructor(keys, open, contentsOf) {
    this.keys = keys;
    this.head = '';
    this.open = open;
    this.close = '}';
    this.contents = contentsOf;
    /** Whether the entries are elements, which may go in columns. */
    this.isList = false;
    /** Whether the head stands in when the entries are too deep to show. */
    this.headSuffices = false;
  }

  /** @param {string} head */
  withHead(head, suffices = false) {
    this.head = head;
    this.headSuffices = suffices;
    return this;
  }

  asList() {
    this.close = ']';
    this.isList = true;
    return this;
  }
}

/** @type {(printer: Printer, value: object) => (string | symbol)[]} */
const keysOf = (printer, value) => (printer.showHidden ? ownKeys(value) : slots.enumerableKeys(value));

/** @type {Outliner} */
function ordinary(printer, value, name, tag) {
  const isBare = name === 'Object' && tag === '';
  return new Outline(keysOf(printer, value), isBare ? '{' : `${plainTitle(value, name, tag)} {`);
}

/** @type {Outliner} */
function array(printer, value, name, tag) {
  const open = name === 'Array' && tag === '' ? '[' : `${title(name, tag, 'Array', value.length)} [`;
  const elements = value.length > 0 ? contents.arrayContents : undefined;
  return new Outline(namedKeys(value, Boolean(printer.showHidden)), open, elements).asList();
}

/** @type {Outliner} */
function typedArray(printer, value, name, tag) {
  const length = slots.lengthOfTypedArray(value);
  const elements = length > 0 || printer.showHidden ? contents.typedArrayContents : undefined;
  const open = `${title(name, tag, typedArrayName(value), length)} [`;
  return new Outline(namedKeys(value, Boolean(printer.showHidden)), open, elements).asList();
}

/** @type {(type: string, sizeOf: (value: any) => number, members: Contents) => Outliner} */
const collection = (type, sizeOf, members) => (printer, value, name, tag) => {
  const size = sizeOf(value);
  return new Outline(keysOf(printer, value), `${title(name, tag, type, size)} {`, size > 0 ? members : undefined);
};

/** @type {(type: string, held: Contents) => Outliner} */
const container = (type, held) => (printer, value, name, tag) =>
  new Outline(keysOf(printer, value), `${title(name, tag, type)} {`, held);

/** @type {(type: string) => Outliner} */
const iterator = (type) => (printer, value, _name, tag) => {
  const custom = tag === '' || tag === `${type} Iterator` ? '' : `[${tag}] `;
  const open = `${custom}[${type} ${contents.preview(value).paired ? 'Entries' : 'Iterator'}] {`;
  return new Outline(keysOf(printer, value), open, contents.iteratorContents);
};

/**
 * An object that is a text, and gets braces only if it has properties as well.
 * @type {(printer: Printer, keys: (string | symbol)[], head: string, style: string) => Outline}
 */
function headed(printer, keys, head, style) {
  return new Outline(keys, '{').withHead(keys.length === 0 ? printer.paint(head, style) : head);
}

/** @type {(name: string | null, tag: string, type: string, text: string) => string} */
function titleUnlessPlain(name, tag, type, text) {
  const shown = title(name, tag, type);
  return shown === type ? text : `${shown} ${text}`;
}

/** @type {Outliner} */
function callable(printer, value, name, tag) {
  return headed(printer, keysOf(printer, value), functionHeading(printer, value, name, tag), 'special');
}

/** @type {Outliner} */
function regExp(printer, value, name, tag) {
  const literal = regExpToString.call(name === null ? new RegExp(value) : value);
  const head = printer.paint(titleUnlessPlain(name, tag, 'RegExp', literal), 'regexp');
  return new Outline(keysOf(printer, value), '{').withHead(head, true);
}

/** @type {Outliner} */
function date(printer, value, name, tag) {
  const text = Number.isNaN(slots.timeOf(value)) ? 'Invalid Date' : toISOString.call(value);
  return headed(printer, keysOf(printer, value), titleUnlessPlain(name, tag, 'Date', text), 'date');
}

/** @type {Outliner} */
function boxed(printer, value, name, tag) {
  const { type, primitive } = slots.unbox(value);
  const keys = keysOf(printer, value).slice(type === 'String' ? primitive.length : 0);
  const { painting } = printer;
  printer.painting = false;
  const text = showPrimitive(printer, primitive);
  printer.painting = painting;
  const subclass = name === type ? '' : ` (${name ?? 'null prototype'})`;
  return headed(printer, keys, `[${type}${subclass}: ${text}]${tagSuffix(name, tag)}`, type.toLowerCase());
}

/** @type {Outliner} */
function error(printer, value, name, tag) {
  const { errorHeading, errorKeys } = require('internal/util/inspect/errors');
  const { text, stack } = errorHeading(printer, value, name, tag);
  return new Outline(errorKeys(value, keysOf(printer, value), stack, printer.showHidden), '{').withHead(text);
}

/** @type {Outliner} */
function namespace(printer, value, name, tag) {
  // Asking whether an export is enumerable throws until it is initialized.
  const keys = ownKeys(value).filter((key) => printer.showHidden || typeof key === 'string');
  return new Outline(keys, `${title(name, tag, 'Module')} {`, () => []);
}

/** @type {Outliner} */
function argumentsObject(printer, value) {
  return new Outline(keysOf(printer, value), '[Arguments] {');
}

/** @type {Outliner} */
function external(printer, value) {
  return headed(printer, keysOf(printer, value), `[External: ${externalAddress(value).toString(16)}]`, 'special');
}

/** @type {Outliner} */
function url(printer, value, name, tag) {
  if (typeof value.href !== 'string') return ordinary(printer, value, name, tag);
  return new Outline(keysOf(printer, value), '{').withHead(value.href);
}

/**
 * These show their entries for as long as they are iterable or have no prototype.
 * @type {Outliner[]}
 */
const ITERABLES = [];
ITERABLES[Kind.Array] = array;
ITERABLES[Kind.TypedArray] = typedArray;
ITERABLES[Kind.Map] = collection('Map', slots.sizeOfMap, contents.mapContents);
ITERABLES[Kind.Set] = collection('Set', slots.sizeOfSet, contents.setContents);
ITERABLES[Kind.MapIterator] = iterator('Map');
ITERABLES[Kind.SetIterator] = iterator('Set');

/**
 * These are shown as what they are unless they have been turned into plain objects.
 * @type {Outliner[]}
 */
const OTHERS = [];
OTHERS[Kind.Error] = error;
OTHERS[Kind.Date] = date;
OTHERS[Kind.RegExp] = regExp;
OTHERS[Kind.Boxed] = boxed;
OTHERS[Kind.Namespace] = namespace;
OTHERS[Kind.External] = external;
OTHERS[Kind.DataView] = container('DataView', contents.dataViewContents);
OTHERS[Kind.ArrayBuffer] = container('ArrayBuffer', contents.bufferContents);
OTHERS[Kind.SharedArrayBuffer] = container('SharedArrayBuffer', contents.bufferContents);
OTHERS[Kind.Promise] = container('Promise', contents.promiseContents);
OTHERS[Kind.WeakMap] = container('WeakMap', contents.weakContents);
OTHERS[Kind.WeakSet] = container('WeakSet', contents.weakContents);

/** @type {(value: any, kind: number, name: string | null) => Outliner} */
function outlinerFor(value, kind, name) {
  if (name === 'Object' && kind === Kind.Ordinary) return ordinary;
  if (ITERABLES[kind] !== undefined && (name === null || Symbol.iterator in value)) return ITERABLES[kind];
  if (typeof value === 'function') return callable;
  if (name === 'Object') return kind === Kind.Arguments ? argumentsObject : ordinary;
  if (OTHERS[kind] !== undefined) return OTHERS[kind];
  if (value instanceof Error) return error;
  return name === 'URL' && hooks.isLoaded('internal/url/url') && require('internal/url/url').isOwnURL(value)
    ? url
    : ordinary;
}

module.exports = { Outline, outlinerFor };
