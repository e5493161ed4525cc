// Splits a pattern that is written as one URL into the patterns of its parts.
'use strict';

const { tokenize } = require('internal/url/pattern/tokens');

/** @typedef {import('internal/url/pattern/tokens').Token} Token */

/**
 * The tokens that can separate parts, as one character each. The rest, and all in braces, show as a space.
 * @param {Token[]} tokens
 */
function outline(tokens) {
  let depth = 0;
  const marks = tokens.slice(0, -1).map(({ type, value }, at) => {
    if (type === '{') depth++;
    else if (type === '}' && depth > 0) depth--;
    if (depth > 0 || !':/@[]?#'.includes(value) || type === 'regexp') return ' ';
    // After a group, a question mark makes it optional.
    return type === 'modifier' && /name|regexp|\}|\*/.test(tokens[at - 1]?.type) ? ' ' : value;
  });
  return marks.join('');
}

/**
 * @param {string} text
 * @param {(protocol: string) => boolean} isSpecial whether a protocol's pattern matches a scheme such as http
 */
function splitShorthand(text, isSpecial) {
  const tokens = tokenize(text);
  const marks = outline(tokens);
  /** @type {Record<string, string>} */
  const parts = {};
  let at = 0;
  /**
   * Gives a part the tokens that an expression's first group matches here, and passes over the whole match.
   * @type {(name: string, expression: RegExp) => boolean}
   */
  function take(name, expression) {
    const found = new RegExp(expression, 'd').exec(marks.slice(at));
    if (found === null) return false;
    const [start, end] = found.indices[1];
    parts[name] = text.slice(tokens[at + start].start, tokens[at + end].start);
    at += found[0].length;
    return true;
  }

  let special = false;
  if (take('protocol', /^([^:]*):/)) {
    special = isSpecial(parts.protocol);
    const slashes = marks.startsWith('//', at);
    if (slashes) at += 2;
    if (slashes || special) {
      if (/^[^/?#]*@/.test(marks.slice(at)) && take('username', /^([^:@]*)[:@]/) && marks[at - 1] === ':') {
        take('password', /^([^@]*)@/);
      }
      take('hostname', /^((?:\[[^\]/?#]*\]?|[^:/?#])*)/);
      if (!take('port', /^:([^/?#]*)/)) parts.port = '';
    } else {
      Object.assign(parts, { hostname: '', port: '' });
      take('pathname', /^([^?#]*)/);
    }
  }
  if (marks === '') parts.pathname = '';
  take('pathname', /^([^?#]+)/);
  if (at < marks.length && parts.protocol !== undefined) parts.pathname ??= special ? '/' : '';
  take('search', /^\?([^#]*)/);
  if (take('hash', /^#(.*)/) && parts.pathname !== undefined) parts.search ??= '';
  return parts;
}

module.exports = { splitShorthand };
