// WebSocket.
'use strict';

const { Buffer } = require('buffer');
const { ownBytes } = require('internal/fetch/download');
const { toSocketURL, requireArguments } = require('internal/fetch/idl');
const { isToken } = require('internal/http/fields');
const { isAnyArrayBuffer } = require('internal/util/types');
const { Blob } = require('internal/web/blob');
const { DOMException } = require('internal/web/dom_exception');
const { Event } = require('internal/web/event');
const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const { defineInterface } = require('internal/web/interface');
const { MessageEvent } = require('internal/web/message_event');
const { CloseEvent, ErrorEvent } = require('internal/websocket/events');
const { Status } = require('internal/websocket/frames');

const State = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const MAX_REASON_SIZE = 123;

/** @param {unknown} given */
function toURL(given) {
  const url = toSocketURL(`${given}`);
  url.protocol = url.protocol.replace(/^http(?=s?:)/, 'ws');
  if (!/^wss?:/.test(url.protocol)) throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#')) throw new DOMException('hash', 'SyntaxError');
  return url;
}

/** @param {any} given the protocols, or options that hold them */
function toOptions(given) {
  const isList = (/** @type {any} */ value) => Object(value) === value && Symbol.iterator in value;
  const { protocols: named = [], ...options } =
    Object(given) === given && !isList(given) ? given : { protocols: given };
  const protocols = Array.from(isList(named) ? named : [named], (name) => `${name}`);
  if (new Set(protocols.map((name) => name.toLowerCase())).size < protocols.length || !protocols.every(isToken)) {
    throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
  }
  return { ...options, protocols };
}

/** @param {any} data */
function toPayload(data) {
  if (typeof data === 'string' || data instanceof Blob) return data;
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return isAnyArrayBuffer(data) ? new Uint8Array(data) : `${data}`;
}

class WebSocket extends EventTarget {
  #url;
  #origin;
  #state = State.CONNECTING;
  #protocol = '';
  #extensions = '';
  #binaryType = 'blob';
  #stopConnecting;
  /** @type {import('internal/websocket/session').Session | undefined} */
  #session;

  /**
   * @param {unknown} url
   * @param {any} [protocols]
   */
  constructor(url, protocols = []) {
    super();
    requireArguments(arguments.length, 1, 'WebSocket constructor');
    this.#url = toURL(url);
    this.#origin = this.#url.origin;
    const { shakeHands } = require('internal/websocket/handshake');
    this.#stopConnecting = shakeHands(this.#url, toOptions(protocols), (error, upgrade) =>
      error ? this.#onClosed(Status.ABNORMAL, '', error) : this.#onOpen(upgrade),
    );
  }

  /** @param {import('internal/websocket/handshake').Upgrade} upgrade */
  #onOpen({ socket, rest, headers }) {
    this.#protocol = headers.get('sec-websocket-protocol') ?? '';
    this.#extensions = headers.get('sec-websocket-extensions') ?? '';
    this.#session = new (require('internal/websocket/session').Session)(socket, this.#extensions, {
      onMessage: (data) => this.#onMessage(data),
      onClosing: () => {
        this.#state = State.CLOSING;
      },
      onClosed: (code, reason, failure) => this.#onClosed(code, reason, failure),
    });
    this.#state = State.OPEN;
    this.dispatchEvent(new Event('open'));
    // Code that awaits 'open' must have had its turn to listen for messages.
    queueMicrotask(() => this.#session.start(rest));
  }

  /** @param {any} payload */
  #onMessage(payload) {
    if (this.#state !== State.OPEN) return;
    let data = payload;
    if (typeof data !== 'string') data = this.#binaryType === 'blob' ? new Blob([data]) : ownBytes(data).buffer;
    this.dispatchEvent(new MessageEvent('message', { data, origin: this.#origin }));
  }

  /** @type {(code: number, reason: string, failure: Error | undefined) => void} */
  #onClosed(code, reason, failure) {
    this.#state = State.CLOSED;
    if (failure) {
      const { message } = failure;
      this.dispatchEvent(new ErrorEvent('error', { message, error: new TypeError(message, { cause: failure }) }));
    }
    this.dispatchEvent(new CloseEvent('close', { code, reason, wasClean: failure === undefined }));
  }

  /** @type {(code?: number, reason?: string) => void} */
  close(code = undefined, reason = undefined) {
    const status = code === undefined ? undefined : Math.round(code);
    const text = reason === undefined ? '' : `${reason}`;
    const size = Buffer.byteLength(text);
    if (status !== undefined && status !== Status.NORMAL && !(status >= 3000 && status < 5000)) {
      throw new DOMException('invalid code', 'InvalidAccessError');
    }
    if (size > MAX_REASON_SIZE) {
      throw new DOMException(`Reason must be less than ${MAX_REASON_SIZE} bytes; received ${size}`, 'SyntaxError');
    }
    if (this.#state === State.OPEN) {
      this.#session.close(status ?? (size > 0 ? Status.NORMAL : undefined), text);
    } else if (this.#state === State.CONNECTING) {
      this.#state = State.CLOSING;
      this.#stopConnecting();
      const failure = new Error('Connection was closed before it was established.');
      process.nextTick(() => this.#onClosed(Status.ABNORMAL, '', failure));
    }
  }

  /** @param {unknown} data */
  send(data) {
    requireArguments(arguments.length, 1, 'WebSocket.send');
    const payload = toPayload(data);
    if (this.#state === State.CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#state === State.OPEN) this.#session.send(payload);
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#session?.buffered ?? 0;
  }

  get url() {
    return this.#url.href;
  }

  get extensions() {
    return this.#extensions;
  }

  get protocol() {
    return this.#protocol;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }
}
for (const type of ['open', 'error', 'close', 'message']) defineEventHandler(WebSocket.prototype, type);
defineInterface(WebSocket, State);

module.exports = { WebSocket };
