// The tokens of a URL pattern.
'use strict';

/** @typedef {'{' | '}' | '*' | 'modifier' | 'name' | 'regexp' | 'char' | 'escaped' | 'invalid' | 'end'} TokenType */
/** @typedef {{ type: TokenType, start: number, value: string }} Token */

const NAME = /[$_\p{ID_Start}](?:[$\p{ID_Continue}]|\u200c|\u200d)*/uy;

/** @type {Record<string, TokenType>} */
const MARKS = { '{': '{', '}': '}', '*': '*', '?': 'modifier', '+': 'modifier' };

/**
 * The length of the regular expression in brackets that opens at `start`, or 0 if it is not a valid one.
 * @type {(text: string, start: number) => number}
 */
function regexpLength(text, start) {
  if ('?)'.includes(text[start + 1])) return 0;
  let depth = 0;
  for (let at = start; at < text.length && text[at] < '\x80'; at++) {
    if (text[at] === '\\') {
      if (!(text[++at] < '\x80')) return 0;
    } else if (text[at] === '(') {
      if (depth++ > 0 && text[at + 1] !== '?') return 0;
    } else if (text[at] === ')' && --depth === 0) {
      return at + 1 - start;
    }
  }
  return 0;
}

/** @type {(text: string, start: number) => [type: TokenType, value: string, length: number]} */
function tokenAt(text, start) {
  const first = String.fromCodePoint(text.codePointAt(start));
  if (first === '\\' && start + 1 < text.length) {
    const escaped = String.fromCodePoint(text.codePointAt(start + 1));
    return ['escaped', escaped, escaped.length + 1];
  }
  NAME.lastIndex = start + 1;
  const name = first === ':' && NAME.exec(text)?.[0];
  if (name) return ['name', name, name.length + 1];
  const length = first === '(' ? regexpLength(text, start) : 0;
  if (length > 0) return ['regexp', text.slice(start + 1, start + length - 1), length];
  return ['\\:('.includes(first) ? 'invalid' : (MARKS[first] ?? 'char'), first, first.length];
}

/** @param {string} text */
function tokenize(text) {
  /** @type {Token[]} */
  const tokens = [];
  for (let start = 0; start < text.length; ) {
    const [type, value, length] = tokenAt(text, start);
    tokens.push({ type, start, value });
    start += length;
  }
  tokens.push({ type: 'end', start: text.length, value: '' });
  return tokens;
}

module.exports = { tokenize };
