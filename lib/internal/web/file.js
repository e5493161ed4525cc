// File: a Blob with a name and a date.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { Blob, withContents } = require('internal/web/blob');
const { kClone } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {any} fileBits
   * @param {unknown} fileName
   * @param {any} [options]
   */
  constructor(fileBits, fileName, options = undefined) {
    if (arguments.length < 2) throw ERR_MISSING_ARGS('fileBits', 'fileName');
    super(fileBits, options);
    this.#name = `${fileName}`.toWellFormed();
    const lastModified = options?.lastModified;
    this.#lastModified = lastModified === undefined ? Date.now() : +lastModified || 0;
  }

  /** @type {(value: any) => File} */
  static #checked(value) {
    if (typeof value !== 'object' || value === null || !(#name in value)) throw ERR_INVALID_THIS('File');
    return value;
  }

  get name() {
    return File.#checked(this).#name;
  }

  get lastModified() {
    return File.#checked(this).#lastModified;
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return '[File]';
    const { size, type, name, lastModified } = this;
    return inspectAs('File', { size, type, name, lastModified }, depth, options);
  }

  /** @returns {import('internal/web/cloning').Packed} */
  [kClone]() {
    const data = { contents: super[kClone]().data, name: this.#name, lastModified: this.#lastModified };
    return { module: 'internal/web/file', revive: 'reviveFile', data };
  }
}

defineInterface(File);

/** @param {{ contents: import('internal/web/blob').Contents, name: string, lastModified: number }} data */
const reviveFile = (data) => withContents(new File([], data.name, data), data.contents);

module.exports = { File, reviveFile };
