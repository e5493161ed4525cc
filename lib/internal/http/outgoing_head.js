// The headers of an outgoing message: the methods that edit them, and the text that they become.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { httpDate } = require('internal/http/date');
const errors = require('internal/http/errors');
const fields = require('internal/http/fields');
const { validateString } = require('internal/validators');

const { CHUNKED, CLOSE, Role, anyFieldName, fieldName, flat } = fields;
const { hasOwnProperty: hasOwn } = Object.prototype;

/** Null, or each FieldName followed by its value. Messages have few, so a list beats a table. */
const kOutHeaders = Symbol('outHeaders');
/** What the server or the request's options say of sending. */
const kPolicy = Symbol('policy');

/** @typedef {{ relaxed: boolean, uniqueHeaders: Set<string> | null, rejectsBody: boolean }} Policy */
/** @type {Policy} */
const defaultPolicy = { relaxed: false, uniqueHeaders: null, rejectsBody: false };

const MAX_SCANNED_CELLS = 128;
/** @type {WeakMap<any[], Map<string, number>>} where each key is, in the rare list that is longer */
const indexes = new WeakMap();

/** @type {(list: any[] | null, key: string) => number} */
function indexOfKey(list, key) {
  if (!list) return -1;
  if (list.length > MAX_SCANNED_CELLS) return placesIn(list).get(key) ?? -1;
  for (let i = 0; i < list.length; i += 2) if (list[i].key === key) return i;
  return -1;
}

/** @param {any[]} list */
function placesIn(list) {
  if (!indexes.has(list)) indexes.set(list, new Map());
  const places = indexes.get(list);
  for (let i = 2 * places.size; i < list.length; i += 2) places.set(list[i].key, i);
  return places;
}

/** @type {(message: any, name: string) => number} */
function find(message, name) {
  validateString(name, 'name');
  return indexOfKey(message[kOutHeaders], anyFieldName(name).key);
}

/** @type {(message: any, name: string, value: unknown, action: string) => import('internal/http/fields').FieldName} */
function checkEdit(message, name, value, action) {
  if (message._header) throw errors.ERR_HTTP_HEADERS_SENT(action);
  const field = fieldName(name);
  field.check(value, message[kPolicy]?.relaxed === true);
  return field;
}

/** @param {any} message */
const fieldsOf = (message) => (message[kOutHeaders] ?? []).filter((_, /** @type {number} */ i) => i % 2 === 0);

/** @type {ThisType<any> & Record<string, any>} */
const headerMethods = {
  /** @type {(this: any, name: string, value: unknown) => any} */
  setHeader(name, value) {
    const field = checkEdit(this, name, value, 'set');
    const list = this[kOutHeaders];
    const at = indexOfKey(list, field.key);
    if (at >= 0) {
      list[at] = field;
      list[at + 1] = value;
    } else if (list) {
      list.push(field, value);
    } else {
      this[kOutHeaders] = [field, value];
    }
    return this;
  },

  /** @param {any} headers a Headers or a Map */
  setHeaders(headers) {
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw ERR_INVALID_ARG_TYPE('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  },

  /** @type {(this: any, name: string, value: unknown) => any} */
  appendHeader(name, value) {
    const list = this[kOutHeaders];
    const at = indexOfKey(list, checkEdit(this, name, value, 'append').key);
    if (at < 0) return this.setHeader(name, value);
    if (!Array.isArray(list[at + 1])) list[at + 1] = [list[at + 1]];
    for (const each of Array.isArray(value) ? [...value] : [value]) list[at + 1].push(each);
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    const at = find(this, name);
    return at < 0 ? undefined : this[kOutHeaders][at + 1];
  },

  /** @param {string} name */
  hasHeader(name) {
    return find(this, name) >= 0;
  },

  getHeaderNames() {
    return fieldsOf(this).map((/** @type {any} */ field) => field.key);
  },

  getRawHeaderNames() {
    return fieldsOf(this).map((/** @type {any} */ field) => field.name);
  },

  getHeaders() {
    const list = this[kOutHeaders] ?? [];
    const headers = { __proto__: null };
    for (let i = 0; i < list.length; i += 2) headers[list[i].key] = list[i + 1];
    return headers;
  },

  _renderHeaders() {
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('render');
    return Object.fromEntries(this.getRawHeaderNames().map((name) => [name, this.getHeader(name)]));
  },

  /** @param {string} name */
  removeHeader(name) {
    const at = find(this, name);
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('remove');
    if (at >= 0) this[kOutHeaders] = this[kOutHeaders].toSpliced(at, 2);
    const { role } = anyFieldName(name);
    if (role === Role.CONNECTION) this._removedConnection = true;
    else if (role === Role.LENGTH) this._removedContLen = true;
    else if (role === Role.CODING) this._removedTE = true;
    else if (role === Role.DATE) this.sendDate = false;
  },

  /** @param {any} trailers an object, or an array of pairs */
  addTrailers(trailers) {
    const { uniqueHeaders, relaxed } = this[kPolicy] ?? defaultPolicy;
    this._trailer = '';
    for (const [name, given] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      fields.validateHeaderName(name, 'Trailer name');
      const values = Array.isArray(given) ? given : [given];
      for (const value of uniqueHeaders?.has(name.toLowerCase()) ? [values.join('; ')] : values) {
        const text = `${value}`;
        if (fields.hasInvalidCharacter(text, relaxed)) throw errors.ERR_INVALID_CHAR('trailer content', name);
        this._trailer += `${name}: ${text}\r\n`;
      }
    }
  },

  /**
   * Fixes the head, and with it how the body is framed.
   * @type {(this: any, firstLine: string, headers: any) => void}
   */
  _storeHeader(firstLine, headers) {
    const head = new HeadText(this, firstLine);
    if (headers) head.addAll(headers);
    this._header = head.finish();
    this._headerSent = false;
    // The peer must see this one before there is a body to send it with.
    if (head.roles & Role.EXPECT) this._send('');
  },
};

/**
 * Calls visit for each field of an object, an array of pairs, or an array of names and values in turn.
 * @param {any} headers
 * @param {(name: string, value: any) => void} visit
 */
function forEachField(headers, visit) {
  if (!Array.isArray(headers)) {
    // V8 makes this loop without a list of the keys, or a look-up for each.
    for (const name in headers) if (hasOwn.call(headers, name)) visit(name, headers[name]);
  } else if (Array.isArray(headers[0])) {
    for (const pair of headers) visit(pair[0], pair[1]);
  } else {
    if (headers.length % 2 !== 0) throw ERR_INVALID_ARG_VALUE('headers', headers);
    for (let i = 0; i < headers.length; i += 2) visit(headers[i], headers[i + 1]);
  }
}

let keepAliveSeconds = -1;
let keepAliveLines = '';

/** @param {any} message */
function keepAliveLinesOf({ _keepAliveTimeout, _defaultKeepAlive, _maxRequestsPerSocket }) {
  const first = 'Connection: keep-alive\r\n';
  if (!_keepAliveTimeout || !_defaultKeepAlive) return first;
  const seconds = Math.floor(_keepAliveTimeout / 1000);
  if (_maxRequestsPerSocket > 0) return `${first}Keep-Alive: timeout=${seconds}, max=${_maxRequestsPerSocket}\r\n`;
  if (seconds !== keepAliveSeconds) {
    keepAliveSeconds = seconds;
    keepAliveLines = flat(first, 'Keep-Alive: timeout=', seconds, '\r\n');
  }
  return keepAliveLines;
}

let dated = { date: '', persistence: '', lines: '' };

/** @param {string} persistence the lines that follow the date's */
function datedLines(persistence) {
  const date = httpDate();
  if (date !== dated.date || persistence !== dated.persistence) {
    dated = { date, persistence, lines: flat('Date: ', date, '\r\n', persistence) };
  }
  return dated.lines;
}

class HeadText {
  /**
   * @param {any} message
   * @param {string} firstLine
   */
  constructor(message, firstLine) {
    this.message = message;
    /** @type {Policy} */
    this.policy = message[kPolicy] ?? defaultPolicy;
    this.text = firstLine;
    this.roles = 0;
  }

  /** @param {any} headers */
  addAll(headers) {
    if (headers === this.message[kOutHeaders]) {
      for (let i = 0; i < headers.length; i += 2) this.add(headers[i], headers[i + 1]);
    } else {
      forEachField(headers, (name, value) => this.add(fieldName(name), value));
    }
  }

  /** @type {(field: import('internal/http/fields').FieldName, value: any) => void} */
  add(field, value) {
    if (!Array.isArray(value)) {
      this.text += field.line(value, this.policy.relaxed);
      if (field.role !== 0) this.obey(field.role, value);
    } else if (this.policy.uniqueHeaders?.has(field.key) || (field.key === 'cookie' && value.length > 1)) {
      this.add(field, value.join('; '));
    } else {
      for (const each of value) this.add(field, Array.isArray(each) ? `${each}` : each);
    }
  }

  /** @type {(role: number, value: any) => void} */
  obey(role, value) {
    const { message } = this;
    this.roles |= role;
    if (role === Role.LENGTH) {
      message._removedContLen = false;
      message._contentLength = +value;
    } else if (role === Role.CONNECTION) {
      message._removedConnection = false;
      if (CLOSE.test(value)) message._last = true;
      else message.shouldKeepAlive = true;
    } else if (role === Role.CODING) {
      message._removedTE = false;
      message.chunkedEncoding ||= CHUNKED.test(value);
    } else if (role === Role.KEEP_ALIVE) {
      message._defaultKeepAlive = false;
    }
  }

  finish() {
    const { message, roles } = this;
    if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
      // A peer that believed the header would wait for a last chunk, and one that did not would misread it.
      message.chunkedEncoding = message.shouldKeepAlive = false;
    }
    const persistence = roles & Role.CONNECTION ? '' : this.choosePersistence();
    const ending = roles & (Role.LENGTH | Role.CODING) ? '\r\n' : this.chooseFraming();
    if (roles & Role.TRAILER && !message.chunkedEncoding) throw errors.ERR_HTTP_TRAILER_INVALID();
    return this.text + (message.sendDate && !(roles & Role.DATE) ? datedLines(persistence) : persistence) + ending;
  }

  choosePersistence() {
    const { message } = this;
    if (message._removedConnection) {
      message._last = !message.shouldKeepAlive;
      return '';
    }
    const delimited = this.roles & Role.LENGTH || message.useChunkedEncodingByDefault || message.agent;
    if (!delimited || !message.shouldKeepAlive) message._last = true;
    else if (!message.maxRequestsOnConnectionReached) return keepAliveLinesOf(message);
    return 'Connection: close\r\n';
  }

  /** Returns the rest of the head, with its blank line. */
  chooseFraming() {
    const { message } = this;
    if (!message._hasBody) {
      message.chunkedEncoding = false;
      return '\r\n';
    }
    if (message.useChunkedEncodingByDefault) {
      const lengthIsKnown = typeof message._contentLength === 'number' && !message._removedContLen;
      if (lengthIsKnown && !(this.roles & Role.TRAILER)) return `Content-Length: ${message._contentLength}\r\n\r\n`;
      if (!message._removedTE) {
        message.chunkedEncoding = true;
        return 'Transfer-Encoding: chunked\r\n\r\n';
      }
    }
    message._last = true;
    return '\r\n';
  }
}

module.exports = { defaultPolicy, forEachField, headerMethods, kOutHeaders, kPolicy };
