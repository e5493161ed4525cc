// The options of one call to inspect, and the copy of them that a custom inspect function gets.
'use strict';

const { stylizeNoColor, stylizeWithColor } = require('internal/util/inspect/theme');

const { hasOwn, keys } = Object;

/** @type {Record<string, any>} */
const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10_000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

class Settings {
  /** @param {any} [options] */
  constructor(options) {
    this.breakLength = defaultOptions.breakLength;
    this.colors = defaultOptions.colors;
    this.compact = defaultOptions.compact;
    this.customInspect = defaultOptions.customInspect;
    this.depth = defaultOptions.depth;
    this.getters = defaultOptions.getters;
    this.maxArrayLength = defaultOptions.maxArrayLength;
    this.maxStringLength = defaultOptions.maxStringLength;
    this.numericSeparator = defaultOptions.numericSeparator;
    this.showHidden = defaultOptions.showHidden;
    this.showProxy = defaultOptions.showProxy;
    this.sorted = defaultOptions.sorted;
    this.stylize = stylizeNoColor;
    /** The caller's options, if some of them are meant for custom inspect functions. */
    this.passedOn = undefined;

    for (const name of options ? keys(options) : []) {
      if (name === 'stylize' || hasOwn(defaultOptions, name)) this[name] = options[name];
      else this.passedOn = options;
    }
    if (this.colors) this.stylize = stylizeWithColor;
    if (this.maxArrayLength === null) this.maxArrayLength = Infinity;
    if (this.maxStringLength === null) this.maxStringLength = Infinity;
    this.painting = this.stylize !== stylizeNoColor;
  }

  /** @type {(text: string, style: string) => string} */
  paint(text, style) {
    return this.painting ? this.stylize(text, style) : text;
  }

  /** @param {number} level */
  isTooDeep(level) {
    return level > this.depth && this.depth !== null;
  }

  /** @returns {Record<string, any>} */
  toOptions() {
    const options = { stylize: this.stylize };
    for (const name in defaultOptions) options[name] = this[name];
    return Object.assign(options, this.passedOn);
  }

  /** Options that lead to no object of this realm, for code in a vm context. */
  toForeignOptions() {
    const primitives = Object.entries(this.toOptions()).filter(([, value]) => Object(value) !== value);
    /** @type {(text: string, style: string) => string} */
    const stylize = (text, style) => {
      try {
        return `${this.stylize(text, style)}`;
      } catch {
        return text;
      }
    };
    return { __proto__: null, ...Object.fromEntries(primitives), stylize: Object.setPrototypeOf(stylize, null) };
  }
}

module.exports = { Settings, defaultOptions };
