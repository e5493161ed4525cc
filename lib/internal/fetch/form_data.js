// FormData.
'use strict';

const { defineIteration, requireArguments } = require('internal/fetch/idl');
const { Blob } = require('internal/web/blob');
const { File } = require('internal/web/file');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();

/** @type {(method: string, count: number, name: unknown, value: any, filename: unknown) => [string, any]} */
function toEntry(method, count, name, value, filename) {
  requireArguments(count, 2, `FormData.${method}`);
  if (!(value instanceof Blob)) {
    if (count > 2)
      throw new TypeError(`Failed to execute '${method}' on 'FormData': parameter 2 is not of type 'Blob'`);
    return [toText(name), toText(value)];
  }
  if (filename === undefined && value instanceof File) return [toText(name), value];
  const options = { type: value.type, lastModified: /** @type {any} */ (value).lastModified };
  return [toText(name), new File([value], filename === undefined ? 'blob' : toText(filename), options)];
}

class FormData {
  /** @type {[string, any][]} */
  #entries = [];

  /** @param {undefined} [form] */
  constructor(form = undefined) {
    if (form !== undefined)
      throw new TypeError('FormData constructor: Argument 1 could not be converted to: undefined.');
  }

  /** @type {(count: number, method: string, name: unknown) => [string, any][]} */
  #named(count, method, name) {
    requireArguments(count, 1, `FormData.${method}`);
    const wanted = toText(name);
    return this.#entries.filter((entry) => entry[0] === wanted);
  }

  /** @type {(name: string, value: unknown, filename?: string) => void} */
  append(name, value, filename = undefined) {
    this.#entries.push(toEntry('append', arguments.length, name, value, filename));
  }

  /** @param {string} name */
  delete(name) {
    const unwanted = new Set(this.#named(arguments.length, 'delete', name));
    this.#entries = this.#entries.filter((entry) => !unwanted.has(entry));
  }

  /** @param {string} name */
  get(name) {
    return this.#named(arguments.length, 'get', name)[0]?.[1] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    return this.#named(arguments.length, 'getAll', name).map((entry) => entry[1]);
  }

  /** @param {string} name */
  has(name) {
    return this.#named(arguments.length, 'has', name).length > 0;
  }

  /** @type {(name: string, value: unknown, filename?: string) => void} */
  set(name, value, filename = undefined) {
    const entry = toEntry('set', arguments.length, name, value, filename);
    const first = this.#entries.findIndex(([other]) => other === entry[0]);
    this.#entries = this.#entries.filter(([other]) => other !== entry[0]);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry);
  }

  static {
    defineIteration(FormData, (form) => form.#entries);
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const groups = Object.entries(Object.groupBy(this.#entries, ([name]) => name));
    const shown = groups.map(([name, group]) => [
      name,
      group.length > 1 ? group.map((entry) => entry[1]) : group[0][1],
    ]);
    return inspectAs('FormData', Object.fromEntries(shown), depth, options);
  }
}
defineInterface(FormData);

module.exports = { FormData };
