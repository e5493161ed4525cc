// Colours a regular expression. A token's colour is its role's place in the palette, shifted by its nesting.
'use strict';

const DEFAULT_PALETTE = ['green', 'red', 'yellow', 'cyan', 'magenta'];
const [EDGE, BRACKET, LITERAL, SPECIAL, OPERATOR] = [0, 1, 2, 3, 4];

/**
 * Each rule's groups are the tokens it makes, in the roles given.
 * @typedef {[pattern: RegExp, roles: number[]]} Rule
 */

/** @type {Rule[]} */
const OUTSIDE_CLASS = [
  [/(\\[pPu]\{)([^}]*)(\})/y, [BRACKET, LITERAL, BRACKET]],
  [/(\\[pP]\{)/y, [LITERAL]],
  [/(\\k<)([^>]*)(>?)/y, [EDGE, BRACKET, EDGE]],
  [/(\\x.{0,2}|\\[1-9]\d*|\\.)/sy, [LITERAL]],
  [/(\()(\?(?:[:=!]|<[=!]))/y, [BRACKET, BRACKET]],
  [/(\()(\?<)([^>]*)(>?)/y, [BRACKET, BRACKET, LITERAL, BRACKET]],
  [/([([])/y, [BRACKET]],
  [/(\{)(\d*)(,?)(\d*)(\})(\??)/y, [BRACKET, SPECIAL, LITERAL, SPECIAL, BRACKET, OPERATOR]],
  [/([$*+?^|,])/y, [OPERATOR]],
  [/(\.)/y, [SPECIAL]],
  [/(.)/sy, [LITERAL]],
];

/** @type {Rule[]} */
const INSIDE_CLASS = [
  [/(\\[pPu]\{)([^}]*)(\})/y, [LITERAL, SPECIAL, LITERAL]],
  [/(\\x.{0,2}|\\.)/sy, [LITERAL]],
  [/(?<!\[)(-)(?!\])/y, [SPECIAL]],
  [/(.)/sy, [LITERAL]],
];

/** @type {(rules: Rule[], source: string, at: number) => [RegExpExecArray, number[]]} */
function matchRule(rules, source, at) {
  for (const [pattern, roles] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) return [match, roles];
  }
}

/**
 * @param {string} literal such as /a+/g
 * @param {unknown} names the palette
 * @param {Record<string, number[]>} colors
 */
function highlight(literal, names, colors) {
  const known = Array.isArray(names) ? names.filter((name) => colors[name]) : [];
  const palette = (known.length > 0 ? known : DEFAULT_PALETTE).map((name) => colors[name]);
  let depth = 0;
  /** @type {(text: string, role: number) => string} */
  const paint = (text, role) => {
    const [on, off] = palette[Math.max(depth + role, 0) % palette.length];
    return text && `\x1b[${on}m${text}\x1b[${off}m`;
  };

  const start = literal.indexOf('/');
  const end = literal.lastIndexOf('/');
  const source = literal.slice(start + 1, end);
  let out = literal.slice(0, start) + paint('/', EDGE);
  let inClass = false;
  for (let at = 0; at < source.length; ) {
    const first = source[at];
    if (first === (inClass ? ']' : ')')) {
      if (!inClass) depth--;
      inClass = false;
      out += paint(first, BRACKET);
      at++;
      continue;
    }
    const [match, roles] = matchRule(inClass ? INSIDE_CLASS : OUTSIDE_CLASS, source, at);
    out += roles.map((role, i) => paint(match[i + 1], role)).join('');
    at += match[0].length;
    if (first === '(' && !inClass) depth++;
    if (first === '[') inClass = true;
  }
  return out + paint('/', EDGE) + paint(literal.slice(end + 1), BRACKET);
}

module.exports = { highlight };
