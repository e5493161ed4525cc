// Compiles the pattern of one part of a URL into a regular expression and a normal form.
'use strict';

const { tokenize } = require('internal/url/pattern/tokens');

/**
 * A part without a name is fixed text. The others are groups, whose value is a regular expression.
 * @typedef {{ name: string, value: string, modifier: string, prefix: string, suffix: string }} Part
 */
/** @typedef {{ encode: (text: string) => string, delimiter?: string, prefix?: string, ignoreCase?: boolean }} Syntax */

const ANYTHING = '.*';

/** @param {string} text */
const escapeRegExp = (text) => text.replace(/[.+*?^${}()[\]|/\\]/g, '\\$&');

/** @param {string} text */
const escapePattern = (text) => text.replace(/[+*?:{}()\\]/g, '\\$&');

/** @param {Syntax} syntax */
const segmentOf = ({ delimiter }) => (delimiter ? `[^${escapeRegExp(delimiter)}]+?` : '[^]+?');

/** @param {Part} part */
const isNamed = ({ name }) => /^\D/.test(name);

/** @param {string} text */
const continuesName = (text) => /^(?:[$\p{ID_Continue}]|\u200c|\u200d)/u.test(text);

class Parser {
  /** @type {Part[]} */
  parts = [];
  #names = new Set();
  #tokens;
  #syntax;
  #at = 0;
  #fixed = '';
  #unnamed = 0;

  /**
   * @param {string} text
   * @param {Syntax} syntax
   */
  constructor(text, syntax) {
    this.#tokens = tokenize(text);
    this.#syntax = syntax;
    while (this.#step());
    this.#flush();
    if (this.#take('end') === undefined) throw new SyntaxError(`Unexpected "${this.#tokens[this.#at].value}"`);
  }

  /** @param {string} type */
  #take(type) {
    return this.#tokens[this.#at].type === type ? this.#tokens[this.#at++].value : undefined;
  }

  #takeText() {
    let text = '';
    while (/char|escaped/.test(this.#tokens[this.#at].type)) text += this.#tokens[this.#at++].value;
    return text;
  }

  #takeGroup() {
    const name = this.#take('name');
    const value = this.#take('regexp') ?? (name ? segmentOf(this.#syntax) : this.#take('*') && ANYTHING);
    return value === undefined ? undefined : { name, value };
  }

  #step() {
    const character = this.#take('char');
    const group = this.#takeGroup();
    if (group) {
      const isPrefix = character === this.#syntax.prefix;
      if (!isPrefix) this.#fixed += character ?? '';
      this.#add(isPrefix ? (character ?? '') : '', group, '');
      return true;
    }
    const text = character ?? this.#take('escaped');
    if (text !== undefined) this.#fixed += text;
    else if (this.#take('{')) this.#addBraced();
    else return false;
    return true;
  }

  #addBraced() {
    const prefix = this.#takeText();
    const group = this.#takeGroup();
    const suffix = this.#takeText();
    if (!this.#take('}')) throw new SyntaxError('Unclosed "{"');
    this.#add(prefix, group, suffix);
  }

  /** @type {(prefix: string, group: { name?: string, value: string } | undefined, suffix: string) => void} */
  #add(prefix, group, suffix) {
    const modifier = this.#take('modifier') ?? this.#take('*') ?? '';
    if (group || modifier) this.#flush();
    if (!group) {
      this.#fixed += prefix;
      if (modifier) this.#flush(modifier);
      return;
    }
    const name = group.name ?? `${this.#unnamed++}`;
    if (this.#names.has(name)) throw new SyntaxError(`Repeated name "${name}"`);
    this.#names.add(name);
    this.parts.push({ name, value: group.value, modifier, prefix: this.#encode(prefix), suffix: this.#encode(suffix) });
  }

  /** @param {string} text */
  #encode(text) {
    return text && this.#syntax.encode(text);
  }

  #flush(modifier = '') {
    if (this.#fixed) this.parts.push({ name: '', value: this.#encode(this.#fixed), modifier, prefix: '', suffix: '' });
    this.#fixed = '';
  }
}

/** @param {Part} part */
function sourceOf({ name, value, modifier, ...around }) {
  if (!name) return modifier ? `(?:${escapeRegExp(value)})${modifier}` : escapeRegExp(value);
  const prefix = escapeRegExp(around.prefix);
  const suffix = escapeRegExp(around.suffix);
  const repeats = modifier === '*' || modifier === '+';
  if (!prefix && !suffix) return repeats ? `((?:${value})${modifier})` : `(${value})${modifier}`;
  if (!repeats) return `(?:${prefix}(${value})${suffix})${modifier}`;
  return `(?:${prefix}((?:${value})(?:${suffix}${prefix}(?:${value}))*)${suffix})${modifier === '*' ? '?' : ''}`;
}

/**
 * Whether a group must be written in braces, lest it run into its neighbours.
 * @type {(part: Part, before: Part | undefined, after: Part | undefined, syntax: Syntax) => boolean}
 */
function needsBraces(part, before, after, syntax) {
  if (part.suffix || (part.prefix && part.prefix !== syntax.prefix)) return true;
  const endsInName = isNamed(part) && part.value === segmentOf(syntax) && !part.modifier;
  if (endsInName && after && !after.prefix && !after.suffix) {
    if (after.name ? !isNamed(after) : continuesName(after.value)) return true;
  }
  return !part.prefix && before?.name === '' && before.value.at(-1) === syntax.prefix;
}

/** @type {(part: Part, before: Part | undefined, after: Part | undefined, syntax: Syntax) => string} */
function textOf(part, before, after, syntax) {
  const { value, modifier, prefix, suffix } = part;
  if (!part.name) return modifier ? `{${escapePattern(value)}}${modifier}` : escapePattern(value);
  const braced = needsBraces(part, before, after, syntax);
  let body = `(${value})`;
  if (isNamed(part)) {
    const guard = continuesName(suffix) ? '\\' : '';
    body = `:${part.name}${value === segmentOf(syntax) ? guard : body}`;
  } else if (value === ANYTHING && (!before?.name || before.modifier || braced || prefix)) {
    body = '*';
  }
  const text = escapePattern(prefix) + body + escapePattern(suffix);
  return (braced ? `{${text}}` : text) + modifier;
}

class Component {
  /**
   * @param {string} text
   * @param {Syntax} syntax
   */
  constructor(text, syntax) {
    const { parts } = new Parser(text, syntax);
    const groups = parts.filter((part) => part.name);
    this.names = groups.map((group) => group.name);
    this.hasRegExp = groups.some(({ value }) => value !== ANYTHING && value !== segmentOf(syntax));
    this.regexp = new RegExp(`^${parts.map(sourceOf).join('')}$`, syntax.ignoreCase ? 'vi' : 'v');
    this.text = parts.map((part, i) => textOf(part, parts[i - 1], parts[i + 1], syntax)).join('');
  }

  /** @param {string} input */
  match(input) {
    const found = this.regexp.exec(input);
    return found && { groups: Object.fromEntries(this.names.map((name, i) => [name, found[i + 1]])), input };
  }
}

module.exports = { Component, escapePattern };
