// Turns a connection's bytes into calls on a sink, by way of the parser in Go.
'use strict';

const { FastBuffer } = require('internal/buffer/fast');
const { enterScope, exitScope } = require('internal/async_scope');
const { StreamHandle } = require('internal/net/stream_handle');
const { getOption } = require('internal/options');
const { dispose, disposeWith } = require('internal/resources');

const ops = binding('http');

// The bits of an item's word, as in internal/binding/http/batch.go.
const HEAD = 1;
const END = 2;
const UNPARSED = 4;
const FAILURE = 8;
const MID_MESSAGE = 16;
const Says = { KEEP_ALIVE: 32, UPGRADE: 64, HOST: 128, EXPECT: 256, BODY: 512 };
const CELLS = 4;

/** @param {number} word */
const minorOf = (word) => (word >> 10) & 15;
/** @param {number} word */
const majorOf = (word) => (word >> 14) & 15;
/**
 * A response's status, or the index of a request's method.
 * @param {number} word
 */
const codeOf = (word) => word >> 18;

const Leniency = { STRICT: 0, RELAXED: 1, INSECURE: 2 };
const Expectation = { AS_FRAMED: 0, NO_BODY: 1, TUNNEL: 2 };

/** @type {string[]} */
const methods = Object.keys(Object.fromEntries(ops.methods().map((/** @type {string} */ name) => [name])));
const defaultMaxHeaderSize = Number(getOption('--max-http-header-size', 16384));

/** @param {string} method */
function expectationOf(method) {
  if (method === 'HEAD') return Expectation.NO_BODY;
  return method === 'CONNECT' ? Expectation.TUNNEL : Expectation.AS_FRAMED;
}

/**
 * @typedef {object} Sink
 * @property {(word: number, target: string, fields: string) => void} onHead
 * @property {(chunk: any) => void} onBody
 * @property {(trailers: string) => void} onEnd
 * @property {(rest: Buffer) => void} onUnparsed follows a message that asks to upgrade; execute it to decline
 * @property {(error: CodedError) => void} onParseError
 * @property {() => void} afterRead
 */

/** @type {(fault: string[], bytesParsed: number, rawPacket?: Buffer) => CodedError} */
function parseError([code, reason], bytesParsed, rawPacket) {
  const error = Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed, code, reason });
  return rawPacket ? Object.assign(error, { rawPacket }) : error;
}

class MessageReader {
  /** Whether the last read ended inside a message. */
  midMessage = false;
  /** @type {import('internal/async_scope').Scope | undefined} */
  scope;
  #id = disposeWith(this, ops.newReader());
  /** @type {Sink | undefined} */
  #sink;
  /** @type {{ socket: any, stale: boolean } | undefined} */
  #attachment;
  /** @type {any[]} */
  #cells = [];
  #next = 0;
  #count = 0;
  #draining = false;

  /**
   * @param {Sink} sink
   * @param {{ responses?: boolean, maxHeaderSize?: number, maxFields?: number, leniency?: number, expect?: number, stepwise?: boolean }} how
   *   A stepwise reader stops after each head, as after an upgrade.
   */
  start(sink, { responses = false, maxHeaderSize = 0, maxFields = 0, leniency = 0, expect = 0, stepwise = false }) {
    this.stop();
    this.#sink = sink;
    ops.readerReset(this.#id, responses, maxHeaderSize || defaultMaxHeaderSize, maxFields, leniency, expect, stepwise);
  }

  /** Forgets the sink, and what it has not yet heard. */
  stop() {
    this.detach();
    if (this.#attachment) this.#attachment.stale = true;
    this.#sink = this.#attachment = this.scope = undefined;
    this.#cells.length = this.#next = this.#count = 0;
    this.midMessage = false;
  }

  dispose() {
    this.stop();
    dispose(this.#id);
  }

  /** @param {number} expectation */
  expect(expectation) {
    if (this.#sink !== undefined) ops.readerExpect(this.#id, expectation);
  }

  /**
   * Has the rest of a body of known length put at the end of a buffer, in place of calls to onBody.
   * @type {(whole: Uint8Array) => boolean} false if that cannot be done
   */
  gather(whole) {
    return this.attached && ops.readerGather(this.#id, whole);
  }

  get attached() {
    return this.#attachment?.socket !== undefined;
  }

  /**
   * Has Go parse what a socket reads, in place of its 'data' events. Not every stream allows that.
   * @param {any} socket
   * @param {number} [maxTextSize] up to this size, a body that is ASCII and arrives with its head is a string
   */
  attach(socket, maxTextSize = 0) {
    const handle = socket._handle;
    if (!(handle instanceof StreamHandle) || handle.id === 0 || socket.readableLength > 0) return false;
    // Mocking packages feed a socket themselves.
    if (handle.owner !== socket || Object.hasOwn(socket, '_read')) return false;
    const attachment = { socket, stale: false };
    this.#attachment = attachment;
    ops.readerAttach(this.#id, handle.id, maxTextSize, (word, target, fields, body, more) => {
      if (socket.destroyed) return;
      if (attachment.stale) {
        // It was read before JavaScript heard of the upgrade.
        if (word === UNPARSED && body !== undefined) socket.push(body);
        return;
      }
      // A head that nothing precedes stays out of the queue: to store a new string there costs V8 a record.
      const leads = (word & HEAD) !== 0 && this.#count === 0 && !this.#draining;
      if (leads) this.#enqueue(word ^ HEAD, '', '', body);
      else this.#enqueue(word, target, fields, body);
      if (more !== undefined) this.#enqueueAll(more);
      this.#drain(leads ? word : 0, target, fields);
    });
    return true;
  }

  detach() {
    if (!this.attached) return;
    this.#attachment.socket = undefined;
    ops.readerDetach(this.#id);
  }

  /** @param {Uint8Array | string} data */
  execute(data) {
    if (this.#sink === undefined) return;
    this.#enqueueAll(ops.readerExecute(this.#id, data));
    this.#drain();
  }

  /** Says that the input has ended. */
  finish() {
    if (this.#sink === undefined) return;
    this.#enqueueAll(ops.readerFinish(this.#id));
    this.#drain();
  }

  /** @type {(word: number, target: any, fields: any, body: any) => void} */
  #enqueue(word, target, fields, body) {
    const cells = this.#cells;
    const at = this.#count;
    cells[at] = word;
    cells[at + 1] = target;
    cells[at + 2] = fields;
    cells[at + 3] = body;
    this.#count = at + CELLS;
  }

  /** @param {any[]} cells */
  #enqueueAll(cells) {
    for (let i = 0; i < cells.length; i += CELLS) this.#enqueue(cells[i], cells[i + 1], cells[i + 2], cells[i + 3]);
  }

  /** @param {number} word if not zero, that of a head that comes first */
  #drain(word = 0, target = '', fields = '') {
    if (this.#draining) return;
    const { scope } = this;
    this.#draining = true;
    if (scope !== undefined) enterScope(scope);
    try {
      if (word !== 0) this.#sink.onHead(word, target, fields);
      while (this.#next < this.#count) this.#step();
      this.#next = this.#count = 0;
    } finally {
      this.#draining = false;
      // A listener that throws must not cost the connection the rest of what was read.
      if (this.#count > 0) process.nextTick(() => this.#drain());
    }
    this.#sink?.afterRead();
    if (scope !== undefined) exitScope(scope);
  }

  /** Makes one call on the sink, which may stop or restart the reader. */
  #step() {
    const cells = this.#cells;
    const at = this.#next;
    const word = cells[at];
    const target = cells[at + 1];
    const fields = cells[at + 2];
    const body = cells[at + 3];
    const sink = this.#sink;
    if (word & HEAD) {
      cells[at] = word ^ HEAD;
      cells[at + 1] = cells[at + 2] = '';
      sink.onHead(word, target, fields);
      return;
    }
    cells[at + 3] = undefined;
    if (body !== undefined && !(word & (UNPARSED | FAILURE))) {
      sink.onBody(body);
      return;
    }
    this.#next = at + CELLS;
    if (word & FAILURE) {
      sink.onParseError(parseError(target, fields, body));
      return;
    }
    this.midMessage = (word & MID_MESSAGE) !== 0;
    if (word & END) sink.onEnd(fields);
    else if (word & UNPARSED) sink.onUnparsed(body ?? new FastBuffer(0));
  }
}

/**
 * Whether the message with this head ended in the same read, with at most one piece of body.
 * @param {number} word
 */
const arrivedWhole = (word) => (word & END) !== 0;

module.exports = {
  Expectation,
  Leniency,
  MessageReader,
  Says,
  arrivedWhole,
  codeOf,
  defaultMaxHeaderSize,
  expectationOf,
  majorOf,
  methods,
  minorOf,
};
