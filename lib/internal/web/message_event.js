// MessageEvent, for ports, channels and WebSocket.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { Event } = require('internal/web/event');
const { defineInterface } = require('internal/web/interface');

/**
 * @param {unknown} value
 * @param {string} name
 */
function checkPort(value, name) {
  if (value instanceof require('internal/worker/port').MessagePort) return value;
  const shown = require('internal/util/inspect').inspect(value);
  throw new TypeError(`MessageEvent constructor: Expected ${name} ("${shown}") to be an instance of MessagePort.`);
}

/** @param {any} ports */
function toPorts(ports) {
  if (Object(ports) !== ports || typeof ports[Symbol.iterator] !== 'function') {
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${String(ports)}) is not iterable.`);
  }
  return Array.from(ports, (port, i) => checkPort(port, `eventInitDict.ports[${i}]`));
}

class MessageEvent extends Event {
  #data;
  #origin;
  #lastEventId;
  #source;
  /** @type {readonly unknown[] | undefined} */
  #ports;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    if (typeof init !== 'object' && init !== undefined) throw ERR_INVALID_ARG_TYPE('eventInitDict', 'Object', init);
    super(type, init);
    const { data = null, origin = '', lastEventId = '', source = null, ports } = init ?? {};
    this.#data = data;
    this.#origin = `${origin}`.toWellFormed();
    this.#lastEventId = `${lastEventId}`;
    this.#source = source === null ? null : checkPort(source, 'eventInitDict.source');
    if (ports !== undefined) this.#ports = Object.freeze(toPorts(ports));
  }

  get data() {
    return this.#data;
  }

  get origin() {
    return this.#origin;
  }

  get lastEventId() {
    return this.#lastEventId;
  }

  get source() {
    return this.#source;
  }

  get ports() {
    this.#ports ??= Object.freeze([]);
    return this.#ports;
  }

  /**
   * As in Node, it returns a new event and leaves this one alone.
   * @param {string} type
   * @param {any[]} fields
   */
  initMessageEvent(type, ...fields) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    const [bubbles, cancelable, data, origin, lastEventId, source, ports] = fields;
    return new MessageEvent(type, { bubbles, cancelable, data, origin, lastEventId, source, ports });
  }
}
defineInterface(MessageEvent);

module.exports = { MessageEvent };
