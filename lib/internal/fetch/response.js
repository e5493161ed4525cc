// Response.
'use strict';

const { parseURL } = require('internal/fetch/address');
const { Body, defineBodyMethods } = require('internal/fetch/body');
const { CONTENT_TYPE, HeaderList, Headers, toHeaderList } = require('internal/fetch/headers');
const { kAdopt, requireArguments, toByteString, toDictionary } = require('internal/fetch/idl');
const { hasInvalidCharacter } = require('internal/http/fields');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** @param {number} status */
const forbidsBody = (status) => status === 101 || status === 204 || status === 205 || status === 304;

/** @param {number} status */
const isRedirect = (status) => (status >= 301 && status <= 303) || status === 307 || status === 308;

class ResponseState {
  type = 'default';
  /** @type {any} */
  url = null;
  redirected = false;

  /**
   * @param {number} status
   * @param {string} statusText
   * @param {HeaderList} headers
   * @param {Body | null} body
   */
  constructor(status, statusText, headers, body) {
    this.status = status;
    this.statusText = statusText;
    this.headers = headers;
    this.body = body;
  }
}

/** @type {(body: Body | null, given: any) => ResponseState} */
function stateFrom(body, given) {
  const init = toDictionary(given, 'Response constructor');
  const status = init.status === undefined ? 200 : init.status & 0xffff;
  const statusText = init.statusText === undefined ? '' : toByteString(init.statusText);
  if (status < 200 || status > 599)
    throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  if (hasInvalidCharacter(statusText)) throw new TypeError('Invalid statusText');
  const headers = toHeaderList(init.headers);
  if (body && forbidsBody(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  if (body?.type && !headers.has('content-type')) headers.append(CONTENT_TYPE, body.type);
  return new ResponseState(status, statusText, headers, body);
}

class Response {
  /** @type {ResponseState} */
  #state;
  /** @type {Headers | undefined} */
  #headers;

  /**
   * @param {any} [body]
   * @param {any} [init]
   */
  constructor(body = null, init = undefined) {
    this.#state = body === kAdopt ? init : stateFrom(body === null ? null : Body.from(body), init);
  }

  static {
    defineBodyMethods(Response, (response) => response.#state);
  }

  static error() {
    const state = Object.assign(new ResponseState(0, '', new HeaderList(), null), { type: 'error' });
    state.headers.immutable = true;
    return new Response(kAdopt, state);
  }

  /** @type {(data: unknown, init?: any) => Response} */
  static json(data, init = undefined) {
    requireArguments(arguments.length, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return new Response(kAdopt, stateFrom(new Body(text, 'application/json'), init));
  }

  /** @type {(url: unknown, status?: number) => Response} */
  static redirect(url, status = 302) {
    requireArguments(arguments.length, 1, 'Response.redirect');
    const location = parseURL(`${url}`).href;
    if (!isRedirect(status & 0xffff)) throw new RangeError(`Invalid status code ${status}`);
    const state = stateFrom(null, { status, headers: { location } });
    state.headers.immutable = true;
    return new Response(kAdopt, state);
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url?.withoutFragment ?? '';
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status < 300;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    this.#headers ??= new Headers(kAdopt, this.#state.headers);
    return this.#headers;
  }

  clone() {
    const state = this.#state;
    if (state.body?.unusable) throw new TypeError('Response.clone: Body has already been consumed.');
    return new Response(kAdopt, { ...state, headers: state.headers.copy(), body: state.body?.clone() ?? null });
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const names = ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'];
    return inspectAs('Response', Object.fromEntries(names.map((name) => [name, this[name]])), depth, options);
  }
}
defineInterface(Response);

module.exports = { Response, ResponseState, forbidsBody, isRedirect };
