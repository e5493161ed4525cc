// Events on their way from a test file's process to the runner, mixed into that process's standard output.
'use strict';

const { show } = require('internal/test_runner/failure');
const { inspect } = require('internal/util/inspect');
const { isNativeError } = require('internal/util/types');

// Each event is this mark, JSON and a line break.
const MARK = '\0\x1enodus-test\x1e';
const ERROR_TYPES = { Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError };
const MAX_CAUSE_DEPTH = 8;

/** @type {(value: any, depth?: number) => object} */
function pack(value, depth = 0) {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return { value };
  if (isNativeError(value) && depth < MAX_CAUSE_DEPTH) {
    const fields = Object.getOwnPropertyNames(value).map((key) => [
      key,
      pack(value[key], depth + 1),
      Object.prototype.propertyIsEnumerable.call(value, key),
    ]);
    const type = Object.keys(ERROR_TYPES).findLast((name) => value instanceof ERROR_TYPES[name]) ?? 'Error';
    return { type, className: value.constructor?.name, name: String(value.name), fields };
  }
  try {
    return { clone: require('v8').serialize(value).toString('base64') };
  } catch {
    return { shown: show(value) };
  }
}

/** @param {any} packed */
function unpack({ value, clone, shown, type, className, name, fields }) {
  if (clone !== undefined) return require('v8').deserialize(require('buffer').Buffer.from(clone, 'base64'));
  if (shown !== undefined) return { [inspect.custom]: () => shown };
  if (type === undefined) return value;
  const Base = ERROR_TYPES[type];
  const Kind = className === type ? Base : Object.defineProperty(class extends Base {}, 'name', { value: className });
  const error = new Kind();
  if (error.name !== name) Object.defineProperty(error, 'name', { value: name, writable: true, configurable: true });
  for (const [key, field, enumerable] of fields) {
    Object.defineProperty(error, key, { value: unpack(field), enumerable, writable: true, configurable: true });
  }
  return error;
}

/** @type {(data: any, convert: (value: any) => unknown) => object} */
function convertValues(data, convert) {
  if (data.data !== undefined) return { ...data, data: convert(data.data) };
  if (data.details?.error === undefined) return data;
  return { ...data, details: { ...data.details, error: convert(data.details.error) } };
}

/** @param {{ type: string, data?: any }} event */
function encodeEvent({ type, data }) {
  if (data === undefined) return '';
  const sent = type === 'test:diagnostic' ? { ...data, message: String(data.message) } : convertValues(data, pack);
  return `${MARK}${JSON.stringify([type, sent])}\n`;
}

class EventDecoder {
  #line = '';

  /** @param {(type: string, data: any) => void} receive gets other output as test:stdout */
  constructor(receive) {
    this.receive = receive;
  }

  /** @param {string} text */
  write(text) {
    const lines = text.split('\n');
    lines[0] = this.#line + lines[0];
    this.#line = lines.pop();
    for (const line of lines) this.#take(`${line}\n`);
  }

  end() {
    this.#take(this.#line);
  }

  /** @param {string} line */
  #take(line) {
    const at = line.indexOf(MARK);
    const event = at === -1 ? undefined : parseEvent(line.slice(at + MARK.length));
    const message = event === undefined ? line : line.slice(0, at);
    if (message !== '') this.receive('test:stdout', { message });
    if (event !== undefined) this.receive(event[0], event[1]);
  }
}

/**
 * A process that is killed may leave half an event, and another may write into the middle of one.
 * @param {string} json
 */
function parseEvent(json) {
  try {
    const [type, data] = JSON.parse(json);
    return typeof type === 'string' ? [type, convertValues(data, unpack)] : undefined;
  } catch {
    return undefined;
  }
}

module.exports = { encodeEvent, EventDecoder };
