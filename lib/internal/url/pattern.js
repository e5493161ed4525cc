// URLPattern.
'use strict';

const { defineError } = require('internal/errors');
const { ERR_INVALID_URL_PATTERN } = require('internal/url/errors');
const { DEFAULT_PORTS, encoders } = require('internal/url/pattern/canonical');
const { Component, escapePattern } = require('internal/url/pattern/component');
const { splitShorthand } = require('internal/url/pattern/shorthand');
const { URL } = require('internal/url/url');
const { defineInterface } = require('internal/web/interface');

/** @typedef {Record<string, string>} Parts */

const PARTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];
const INHERITED = PARTS.filter((name) => name !== 'username' && name !== 'password');
const PUNCTUATION = { protocol: /:$/, search: /^\?/, hash: /^#/ };

const ERR_ARGUMENT = defineError('ERR_INVALID_ARG_TYPE', TypeError, (/** @type {string} */ text) => text);
const ERR_CALL = defineError('ERR_CONSTRUCT_CALL_REQUIRED', TypeError, 'Cannot call constructor without `new`');
const ERR_MATCH = defineError('ERR_OPERATION_FAILED', TypeError, 'Failed to exec URLPattern');

/** @type {(name: string, text: string) => string} */
const unpunctuated = (name, text) => (name in PUNCTUATION ? text.replace(PUNCTUATION[name], '') : text);

/** @type {(url: URL) => Parts} */
const partsOfUrl = (url) => Object.fromEntries(PARTS.map((name) => [name, unpunctuated(name, url[name])]));

/**
 * @param {any} input
 * @returns {string | Parts}
 */
function readInput(input) {
  if (typeof input === 'string') return input.toWellFormed();
  if (typeof input !== 'object' && input !== undefined) throw ERR_ARGUMENT('Input must be an object or a string');
  const fields = [...PARTS, 'baseURL'].map((name) => [name, input?.[name]]);
  return Object.fromEntries(fields.filter(([, value]) => typeof value === 'string'));
}

/**
 * Fills in, from the base URL, the parts that come before the first one given.
 * @type {(given: Parts, isPattern: boolean) => Parts}
 */
function withBase(given, isPattern) {
  const present = PARTS.filter((name) => name in given);
  const parts = Object.fromEntries(present.map((name) => [name, unpunctuated(name, given[name].toWellFormed())]));
  if (given.baseURL === undefined) return parts;
  const base = partsOfUrl(new URL(given.baseURL));
  const literal = isPattern ? escapePattern : String;
  const inherit = (/** @type {string[]} */ names) => {
    for (const name of names) {
      if (name in given) return;
      parts[name] = literal(base[name]);
    }
  };
  inherit(INHERITED);
  if (!isPattern) inherit(['protocol', 'hostname', 'port', 'username', 'password']);
  if ('pathname' in given && base.pathname.startsWith('/') && !(isPattern ? /^[\\{]?\// : /^\//).test(parts.pathname)) {
    parts.pathname = literal(base.pathname.slice(0, base.pathname.lastIndexOf('/') + 1)) + parts.pathname;
  }
  return parts;
}

/** @param {Component} protocol */
const matchesSpecial = (protocol) => Object.keys(DEFAULT_PORTS).some((scheme) => protocol.regexp.test(scheme));

/** @param {string} text */
const compileProtocol = (text) => new Component(text, { encode: encoders.protocol });

/** @type {(input: string | Parts, baseURL: string | undefined, ignoreCase: boolean) => Record<string, Component>} */
function compile(input, baseURL, ignoreCase) {
  const isText = typeof input === 'string';
  const given = isText ? splitShorthand(input, (protocol) => matchesSpecial(compileProtocol(protocol))) : input;
  if (baseURL === undefined ? isText && !('protocol' in given) : !isText) {
    throw new SyntaxError('Only a relative string takes a base URL, and it needs one');
  }
  const parts = withBase({ baseURL, ...given }, true);
  if (parts.port === DEFAULT_PORTS[parts.protocol] && parts.port) parts.port = '';
  const protocol = compileProtocol(parts.protocol ?? '*');
  const syntaxes = {
    hostname: { encode: /^[\\{]?\[./.test(parts.hostname ?? '') ? encoders.ipv6 : encoders.hostname, delimiter: '.' },
    pathname: matchesSpecial(protocol)
      ? { encode: encoders.pathname, delimiter: '/', prefix: '/', ignoreCase }
      : { encode: encoders.opaquePath, ignoreCase },
    search: { encode: encoders.search, ignoreCase },
    hash: { encode: encoders.hash, ignoreCase },
  };
  const compilePart = (/** @type {string} */ name) =>
    new Component(parts[name] ?? '*', syntaxes[name] ?? { encode: encoders[name] });
  return { protocol, ...Object.fromEntries(PARTS.slice(1).map((name) => [name, compilePart(name)])) };
}

/** @type {(given: Parts) => Parts} */
function canonicalParts(given) {
  const parts = withBase(given, false);
  for (const name of PARTS) {
    const isOpaque = name === 'pathname' && parts.protocol !== '' && !(parts.protocol in DEFAULT_PORTS);
    parts[name] = parts[name] ? encoders[isOpaque ? 'opaquePath' : name](parts[name]) : '';
  }
  if (parts.port === DEFAULT_PORTS[parts.protocol]) parts.port = '';
  return parts;
}

/**
 * The parts to match, or undefined if the input is no URL.
 * @type {(input: string | Parts, baseURL: unknown) => Parts | undefined}
 */
function subjectOf(input, baseURL) {
  if (baseURL !== undefined && typeof baseURL !== 'string') throw ERR_ARGUMENT('baseURL must be a string');
  if (baseURL !== undefined && typeof input !== 'string') throw ERR_MATCH();
  try {
    return typeof input === 'string' ? partsOfUrl(new URL(input, baseURL)) : canonicalParts(input);
  } catch {
    return undefined;
  }
}

/** @type {WeakMap<object, Record<string, Component>>} */
const compiled = new WeakMap();

/** @param {any} pattern */
function componentsOf(pattern) {
  const components = compiled.get(pattern);
  if (components === undefined) throw new TypeError('Illegal invocation');
  return components;
}

/**
 * A function, since a class could not give its own error to a call without `new`.
 * @this {object}
 * @param {any[]} args the pattern, then a base URL, options or both
 */
function URLPattern(...args) {
  if (new.target === undefined) throw ERR_CALL();
  const input = readInput(args[0]);
  const hasBase = typeof args[1] === 'string' || args.length > 2;
  const [baseURL, options] = hasBase ? args.slice(1) : [undefined, args[1]];
  if (typeof (options ?? {}) !== 'object') throw ERR_ARGUMENT('options must be an object');
  const { ignoreCase = false } = options ?? {};
  if (typeof ignoreCase !== 'boolean') throw ERR_ARGUMENT('options.ignoreCase must be a boolean');
  try {
    compiled.set(this, compile(input, baseURL === undefined ? undefined : `${baseURL}`, ignoreCase));
  } catch {
    throw ERR_INVALID_URL_PATTERN();
  }
}

for (const name of PARTS) {
  Object.defineProperty(URLPattern.prototype, name, {
    configurable: true,
    get() {
      return componentsOf(this)[name].text;
    },
  });
}

const members = {
  get hasRegExpGroups() {
    return Object.values(componentsOf(this)).some((component) => component.hasRegExp);
  },

  /** @type {(input?: unknown, baseURL?: unknown) => object | null} */
  exec(input = undefined, baseURL = undefined) {
    const components = componentsOf(this);
    const given = readInput(input);
    const subject = subjectOf(given, baseURL);
    const result = { inputs: baseURL === undefined ? [given] : [given, baseURL] };
    for (const name of PARTS) {
      result[name] = subject && components[name].match(subject[name]);
      if (!result[name]) return null;
    }
    return result;
  },

  /** @type {(input?: unknown, baseURL?: unknown) => boolean} */
  test(input = undefined, baseURL = undefined) {
    const components = componentsOf(this);
    const subject = subjectOf(readInput(input), baseURL);
    return subject !== undefined && PARTS.every((name) => components[name].regexp.test(subject[name]));
  },
};
Object.defineProperties(URLPattern.prototype, Object.getOwnPropertyDescriptors(members));
defineInterface(URLPattern);

module.exports = { URLPattern };
