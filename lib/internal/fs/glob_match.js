// Glob patterns: braces, *, ?, **, classes and the ?*+@! groups. A backslash separates; it never escapes.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateString } = require('internal/validators');

/** @typedef {string | RegExp} Segment a literal name, GLOBSTAR, or what a name must match */

const GLOBSTAR = '**';
const MAX_ALTERNATIVES = 100_000;
const MAX_BRACKETS = 1000;
// Each !(...) in a name doubles the expression for what follows it.
const MAX_NEGATIONS = 10;
const MAX_CACHED = 256;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.(-?\d+))?$/i;
const CLASS = /^\[([!^]?)((?:\[:[a-z]+:\]|.)(?:\[:[a-z]+:\]|[^\]])*)\]/su;
const NAMED_CLASSES = new Map([
  ['[:alnum:]', '\\p{L}\\p{Nl}\\p{Nd}'],
  ['[:alpha:]', '\\p{L}\\p{Nl}'],
  ['[:ascii:]', '\\p{ASCII}'],
  ['[:blank:]', '\\p{Zs}\\t'],
  ['[:cntrl:]', '\\p{Cc}'],
  ['[:digit:]', '\\p{Nd}'],
  ['[:graph:]', '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}'],
  ['[:lower:]', '\\p{Ll}'],
  ['[:print:]', '\\P{C}'],
  ['[:punct:]', '\\p{P}'],
  ['[:space:]', '\\s'],
  ['[:upper:]', '\\p{Lu}'],
  ['[:word:]', '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}'],
  ['[:xdigit:]', '\\p{AHex}'],
]);

/**
 * Splits the group that opens at an index, or returns undefined if it never closes.
 * @type {(text: string, at: number, closer: string, separator: string) => { parts: string[], rest: string }}
 */
function splitGroup(text, at, closer, separator) {
  const parts = [];
  for (let i = at + 1, start = i, depth = 0; i < text.length; i++) {
    if (text[i] === text[at]) depth++;
    else if (depth > 0) depth -= Number(text[i] === closer);
    else if (text[i] === closer) return { parts: [...parts, text.slice(start, i)], rest: text.slice(i + 1) };
    else if (text[i] === separator) {
      parts.push(text.slice(start, i));
      start = i + 1;
    }
  }
}

/** @type {(count: number, pattern: string) => void} */
function limitAlternatives(count, pattern) {
  if (count > MAX_ALTERNATIVES) throw ERR_INVALID_ARG_VALUE('pattern', pattern, 'has too many alternatives');
}

/**
 * The members of {1..9}, {01..10..3} or {a..f}; none if the text is not such a range.
 * @param {string} text
 */
function sequenceOf(text) {
  const [matched, from, to, fromLetter, toLetter, stride] = SEQUENCE.exec(text) ?? [];
  if (!matched) return [];
  const [first, last] = from ? [Number(from), Number(to)] : [fromLetter.charCodeAt(0), toLetter.charCodeAt(0)];
  const step = (Math.abs(Number(stride)) || 1) * (last < first ? -1 : 1);
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  const length = Math.floor((last - first) / step) + 1;
  limitAlternatives(length, text);
  const spell = (/** @type {number} */ n) => (from ? String(n).padStart(width, '0') : String.fromCharCode(n));
  return Array.from({ length }, (_, i) => spell(first + i * step));
}

/** @type {(pattern: string) => string[]} */
function expandBraces(pattern) {
  for (let at = pattern.indexOf('{'); at >= 0; at = pattern.indexOf('{', at + 1)) {
    const group = splitGroup(pattern, at, '}', ',');
    if (group === undefined) continue;
    const choices = group.parts.length > 1 ? group.parts.flatMap(expandBraces) : sequenceOf(group.parts[0]);
    if (choices.length === 0) continue;
    const endings = expandBraces(group.rest);
    limitAlternatives(choices.length * endings.length, pattern);
    return choices.flatMap((choice) => endings.map((ending) => pattern.slice(0, at) + choice + ending));
  }
  return [pattern];
}

/** @param {string} character */
const quote = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

/** @param {string} members */
function classSource(members) {
  return members.replace(/\[:[a-z]+:\]|(.)-(.)|./gsu, (member, low, high) => {
    if (low === undefined) return NAMED_CLASSES.get(member) ?? [...member].map(quote).join('');
    return low.codePointAt(0) <= high.codePointAt(0) ? `${quote(low)}-${quote(high)}` : '';
  });
}

/**
 * Translates part of a segment. A wildcard at a name's start does not match a dot.
 * @type {(text: string, atStart: boolean) => string}
 */
function regExpSource(text, atStart) {
  let source = '';
  while (text !== '') {
    const noDot = atStart && source === '' ? '(?!^\\.)' : '';
    const group = text[1] === '(' && '?*+@!'.includes(text[0]) && splitGroup(text, 1, ')', '|');
    if (group) {
      const choices = `(?:${group.parts.map((part) => regExpSource(part, noDot !== '')).join('|')})`;
      const rest = regExpSource(group.rest, false);
      if (text[0] === '!') return `${source}${noDot}(?!${choices}${rest}$).*${rest}`;
      return source + choices + text[0].replace('@', '') + rest;
    }
    const set = text[0] === '[' && CLASS.exec(text);
    const token = set ? set[0] : /^\*+(?!\()|^./su.exec(text)[0];
    if (set) source += `${set[0] === '[.]' ? '' : noDot}[${set[1] ? '^' : ''}${classSource(set[2])}]`;
    else if (token[0] === '*') source += `${noDot}.*`;
    else source += token === '?' ? `${noDot}.` : quote(token);
    text = text.slice(token.length);
  }
  return source;
}

/**
 * Between two stars the earliest match is as good as any. Keeping to it spares a search that is exponential
 * in the number of stars.
 * @param {string} source without groups
 */
function withoutBacktracking(source) {
  const [head, ...parts] = source.split('.*');
  return head + parts.map((part, i) => (i < parts.length - 1 ? `(?=(.*?${part}))\\${i + 1}` : `.*${part}`)).join('');
}

/** @type {(text: string) => Segment} */
function toSegment(text) {
  if (text === GLOBSTAR || !/[*?[(]/.test(text)) return text;
  if (text.split('!(').length > MAX_NEGATIONS + 1)
    throw ERR_INVALID_ARG_VALUE('pattern', text, 'has too many negations');
  const source = regExpSource(text, true);
  return new RegExp(`^(?!\\.{0,2}$)${/[?*+@!]\(/.test(text) ? source : withoutBacktracking(source)}$`, 'su');
}

/**
 * Splits a path or a pattern, without what changes nothing. The first name is empty if it is absolute,
 * and the last if it ends in a separator.
 * @type {(text: string, separators: RegExp) => string[]}
 */
function splitPath(text, separators) {
  const names = [];
  for (const [i, name] of text.split(separators).entries()) {
    const previous = names.at(-1);
    if (name === '..' && previous && !['.', '..', GLOBSTAR].includes(previous)) names.pop();
    else if (name === '.' ? i === 0 : name !== GLOBSTAR || previous !== GLOBSTAR) names.push(name);
  }
  return names;
}

/**
 * The segments of each of a pattern's alternatives.
 * @type {(pattern: string) => Segment[][]}
 */
function parseGlob(pattern) {
  if (pattern.match(/[{[(]/g)?.length > MAX_BRACKETS)
    throw ERR_INVALID_ARG_VALUE('pattern', pattern, 'has too many brackets');
  return [...new Set(expandBraces(pattern))].map((text) => splitPath(text, /[/\\]+/).map(toSegment));
}

/** @type {(segment: Segment, name: string) => boolean} */
const matchesName = (segment, name) => (typeof segment === 'string' ? segment === name : segment.test(name));

/** @type {(segments: Segment[], names: string[]) => boolean} */
function matchesSegments(segments, names) {
  // Every number of names that the segments so far can account for, in rising order.
  let reached = [0];
  for (const [index, segment] of segments.entries()) {
    if (segment !== GLOBSTAR) {
      reached = reached.filter((n) => n < names.length && matchesName(segment, names[n])).map((n) => n + 1);
      continue;
    }
    const starts = new Set(reached);
    const mayBeEmpty = index < segments.length - 1;
    reached = [];
    for (let n = 0, spanning = false; n <= names.length; n++) {
      if (spanning || (mayBeEmpty && starts.has(n))) reached.push(n);
      spanning = (spanning || starts.has(n)) && names[n]?.[0] !== '.';
    }
  }
  return reached.includes(names.length) || (names.at(-1) === '' && reached.includes(names.length - 1));
}

/** @type {Map<string, Segment[][]>} */
const parsed = new Map();

/** @type {(path: string, pattern: string, isWindows?: boolean) => boolean} */
function matchesGlob(path, pattern, isWindows = false) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  if (!parsed.has(pattern)) {
    if (parsed.size >= MAX_CACHED) parsed.clear();
    parsed.set(pattern, parseGlob(pattern));
  }
  const names = splitPath(path, isWindows ? /[/\\]+/ : /\/+/);
  return parsed.get(pattern).some((segments) => matchesSegments(segments, names));
}

module.exports = { GLOBSTAR, matchesGlob, matchesName, parseGlob };
