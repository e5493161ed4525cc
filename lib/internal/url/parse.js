// Turns text into an href. Most text is canonical already, which is seen here; Go parses the rest.
'use strict';

const { Layout } = require('internal/url/layout');
const { HOST, PATH, matchesWhole } = require('internal/url/parts');

const { parse, resolve } = binding('url');

const USER = '(?:[\\w.~-]+(?::[\\w.~-]+)?@)??';
const PORT = '(?::(?!80\\b|443\\b)(?:[1-9]\\d{0,3}|[1-5]\\d{4}))?';
const TAIL = `${PATH}(?:\\?[!$-&(-;=?-~]*)?(?:#[!#-;=?-_a-~]*)?`;

// These two match most hrefs, and most of the paths that a server is asked for, but nothing that needs changing.
const canonical = new RegExp(`(?:(?:https?|wss?)://${USER}${HOST}${PORT}|file://)${TAIL}`, 'y');
const canonicalTarget = new RegExp(`(?!//)${TAIL}`, 'y');

// A server resolves every target against one base.
let lastBase = '';
let lastRoot = '';

/**
 * What a canonical path can simply follow, or '' if the base is not of that sort.
 * @param {string} base
 */
function rootOf(base) {
  if (base !== lastBase) {
    const href = toHref(base);
    lastRoot = /^https?:/.test(href) ? new Layout(href).root : '';
    lastBase = base;
  }
  return lastRoot;
}

/**
 * @param {string} input
 * @param {string} [base]
 * @returns {string} empty if the input or the base is no URL
 */
function toHref(input, base = undefined) {
  if (base === undefined) return matchesWhole(canonical, input) ? input : parse(input);
  const root = matchesWhole(canonicalTarget, input) ? rootOf(base) : '';
  return root === '' ? resolve(input, base) : root + input;
}

module.exports = { toHref };
