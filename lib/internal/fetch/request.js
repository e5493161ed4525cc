// Request, and the plain state behind it, which is all that fetch needs.
'use strict';

const { parseURL } = require('internal/fetch/address');
const { Body, defineBodyMethods } = require('internal/fetch/body');
const { CONTENT_TYPE, HeaderList, Headers, toHeaderList } = require('internal/fetch/headers');
const { kAdopt, requireArguments, toByteString, toChoice, toDictionary } = require('internal/fetch/idl');
const { isToken } = require('internal/http/fields');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const WHERE = 'Request constructor';

/** The options that are one of a few words. The first is the default. */
const choices = {
  mode: ['cors', 'navigate', 'same-origin', 'no-cors'],
  credentials: ['same-origin', 'omit', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
  referrerPolicy: [
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ],
};

const defaultSettings = {
  ...Object.fromEntries(Object.entries(choices).map(([name, words]) => [name, words[0]])),
  referrer: 'about:client',
  integrity: '',
  keepalive: false,
};

const usualMethods = new Set(['DELETE', 'GET', 'HEAD', 'OPTIONS', 'POST', 'PUT']);

/** @param {any} given */
function toMethod(given) {
  if (usualMethods.has(given)) return given;
  const method = toByteString(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(?:connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return usualMethods.has(method.toUpperCase()) ? method.toUpperCase() : method;
}

/** @param {string} text */
function toReferrer(text) {
  if (text === '') return text;
  const href = require('internal/url/url').URL.parse(text)?.href;
  if (href === undefined) throw new TypeError(`Referrer "${text}" is not a valid URL.`);
  return href;
}

/** @type {(settings: any, name: string, value: unknown) => any} */
const withChoice = (settings, name, value) => ({ ...settings, [name]: toChoice(value, choices[name], WHERE) });

/**
 * Most requests change none of these, and share one object.
 * @type {(inherited: any, init: any) => any}
 */
function toSettings(inherited, init) {
  const { mode, credentials, cache, redirect, duplex, referrerPolicy, referrer, integrity, keepalive } = init;
  let settings = inherited;
  if (mode !== undefined) settings = withChoice(settings, 'mode', mode);
  if (credentials !== undefined) settings = withChoice(settings, 'credentials', credentials);
  if (cache !== undefined) settings = withChoice(settings, 'cache', cache);
  if (redirect !== undefined) settings = withChoice(settings, 'redirect', redirect);
  if (duplex !== undefined) settings = withChoice(settings, 'duplex', duplex);
  if (referrerPolicy !== undefined) settings = withChoice(settings, 'referrerPolicy', referrerPolicy);
  if (referrer !== undefined) settings = { ...settings, referrer: toReferrer(`${referrer}`) };
  if (integrity !== undefined) settings = { ...settings, integrity: `${integrity}` };
  if (keepalive !== undefined) settings = { ...settings, keepalive: Boolean(keepalive) };
  if (settings.mode === 'navigate') throw new TypeError(`${WHERE}: invalid request mode navigate.`);
  if (settings.cache === 'only-if-cached' && settings.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  return settings;
}

/** @param {any} signal */
function checkSignal(signal) {
  if (signal === null || (typeof signal?.aborted === 'boolean' && typeof signal.addEventListener === 'function'))
    return signal;
  const shown = require('internal/util/inspect').inspect(signal);
  throw new TypeError(`RequestInit: Expected signal ("${shown}") to be an instance of AbortSignal.`);
}

/** @param {string} text */
function toRequestURL(text) {
  const url = parseURL(text);
  if (!url.hasCredentials) return url;
  throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
}

/** @type {(value: any) => RequestState | undefined} */
let stateOf;

class RequestState {
  /**
   * @param {any} input
   * @param {any} given
   */
  constructor(input, given) {
    const base = typeof input === 'object' && input !== null ? stateOf(input) : undefined;
    const init = toDictionary(given, WHERE);
    /** @type {import('internal/fetch/address').Address} */
    this.url = base?.url ?? toRequestURL(`${input}`);
    /** @type {string} */
    this.method = init.method === undefined ? (base?.method ?? 'GET') : toMethod(init.method);
    /** @type {any} */
    this.settings = base?.settings ?? defaultSettings;
    if (given !== undefined) this.settings = toSettings(this.settings, init);
    if (this.settings.mode === 'no-cors' && !/^(?:GET|HEAD|POST)$/.test(this.method)) {
      throw new TypeError(`'${this.method} is unsupported in no-cors mode.`);
    }
    /** @type {any} */
    this.signal = init.signal === undefined ? (base?.signal ?? null) : checkSignal(init.signal);
    /** @type {any} */
    this.dispatcher = init.dispatcher ?? base?.dispatcher;
    /** @type {HeaderList} */
    this.headers = init.headers === undefined ? (base?.headers.copy() ?? new HeaderList()) : toHeaderList(init.headers);
    /** @type {Body | null} */
    this.body = this.#chooseBody(init, base?.body ?? null);
  }

  /** @type {(init: any, inherited: Body | null) => Body | null} */
  #chooseBody(init, inherited) {
    const given = init.body ?? null;
    if (given === null && inherited === null) return null;
    if (this.method === 'GET' || this.method === 'HEAD')
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    if (given === null) {
      if (!inherited.unusable) return inherited.transfer();
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    }
    const body = Body.from(given);
    if (body.source === null && this.settings.keepalive) throw new TypeError('keepalive');
    if (body.source === null && init.duplex === undefined) {
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    }
    if (body.type !== null && !this.headers.has('content-type')) this.headers.append(CONTENT_TYPE, body.type);
    return body;
  }
}

class Request {
  /** @type {RequestState} */
  #state;
  /** @type {Headers | undefined} */
  #headers;
  /** @type {any} */
  #signal;

  /**
   * @param {any} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1, WHERE);
    this.#state = input === kAdopt ? init : new RequestState(input, init);
  }

  static {
    stateOf = (value) => (#state in value ? value.#state : undefined);
    for (const name of Object.keys(defaultSettings)) {
      Object.defineProperty(Request.prototype, name, {
        configurable: true,
        get() {
          return this.#state.settings[name];
        },
      });
    }
    defineBodyMethods(Request, (request) => request.#state);
  }

  get method() {
    return this.#state.method;
  }

  get url() {
    return this.#state.url.href;
  }

  get headers() {
    this.#headers ??= new Headers(kAdopt, this.#state.headers);
    return this.#headers;
  }

  get signal() {
    const { AbortController, AbortSignal } = require('internal/web/abort');
    const { signal } = this.#state;
    if (signal instanceof AbortSignal) this.#signal ??= AbortSignal.any([signal]);
    else this.#signal ??= signal ?? new AbortController().signal;
    return this.#signal;
  }

  get destination() {
    return '';
  }

  get isReloadNavigation() {
    return false;
  }

  get isHistoryNavigation() {
    return false;
  }

  clone() {
    const state = this.#state;
    if (state.body?.unusable) throw new TypeError('unusable');
    return new Request(kAdopt, { ...state, headers: state.headers.copy(), body: state.body?.clone() ?? null });
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const names = `method url headers destination referrer referrerPolicy mode credentials cache redirect integrity
      keepalive isReloadNavigation isHistoryNavigation signal`.split(/\s+/);
    return inspectAs('Request', Object.fromEntries(names.map((name) => [name, this[name]])), depth, options);
  }
}
defineInterface(Request);

module.exports = { Request, RequestState };
