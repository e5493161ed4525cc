// The machine behind a stream's readable side. Packages read and set its fields as `_readableState`.
'use strict';

const { Buffer } = require('buffer');
const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { emitsPlainly } = require('internal/events/plain');
const { ERR_STREAM_PUSH_AFTER_EOF, ERR_STREAM_UNSHIFT_AFTER_END_EVENT } = require('internal/streams/errors');
const { defineMethods } = require('internal/streams/base');
const { failStream } = require('internal/streams/lifecycle');
const { putBack, take, takeFirst } = require('internal/streams/read_buffer');
const { defaultEncodingOf, highWaterMarkOf, invalidChunk, viewToBuffer } = require('internal/streams/side');
const { nextTick } = require('internal/tasks/ticks');

const MAX_READ_SIZE = 2 ** 30;
const NO_BYTES = '';
/** An iterator can read a whole source before any tick runs, and a tick for each chunk would pile up. */
const MAX_ANNOUNCEMENTS = 16;

// While a source is relayed, it has yet to answer, or has answered with one Buffer.
const NOT_RELAYED = 0;
const ASKED = 1;
const ANSWERED = 2;

/**
 * @param {any} options
 * @param {any} _stream
 * @param {boolean} [isDuplex]
 */
function ReadableState(options, _stream, isDuplex) {
  this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.readableObjectMode));
  this.highWaterMark = highWaterMarkOf(options, isDuplex ? 'readableHighWaterMark' : undefined, this.objectMode);
  this.defaultEncoding = defaultEncodingOf(options);
  this.emitClose = options?.emitClose !== false;
  this.autoDestroy = options?.autoDestroy !== false;

  this.buffer = [];
  this.bufferIndex = 0;
  this.length = 0;
  this.decoder = this.encoding = null;

  // The source: whether _read owes a push, is on the stack, or has a call scheduled.
  this.reading = this.readingMore = false;
  this.sync = true;
  this.relay = NOT_RELAYED;

  // The consumer. `flowing` and `paused` are null until it chooses how to read.
  this.flowing = this.paused = null;
  this.resumeScheduled = this.readableListening = this.needReadable = this.emittedReadable = false;
  this.dataEmitted = this.endDue = false;
  this.announcementsDue = 0;
  this.pipes = [];
  this.awaitDrainWriters = null;
  this.multiAwaitDrain = false;

  this.constructed = true;
  this.ended = this.endEmitted = this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
  this.errored = null;
  if (options?.encoding) /** @type {any} */ (this).decodeAs(options.encoding);
}

Object.defineProperty(ReadableState.prototype, 'pipesCount', {
  get() {
    return this.pipes.length;
  },
});

/** @typedef {(stream: any, state: any) => void} Step */

/** @param {any} stream */
const wantsData = (stream) => stream._events?.data !== undefined;

/** @param {any} state */
const flowsWithOneChunk = (state) =>
  state.flowing &&
  state.buffer.length - state.bufferIndex === 1 &&
  !(state.decoder || state.reading || state.ended || state.destroyed || state.errored);

/** @type {Step} keeps one chunk ahead of the listeners, for as long as the source answers at once with one Buffer */
function relay(stream, state) {
  let answered;
  do {
    const chunk = takeFirst(state);
    state.length = 0;
    state.relay = ASKED;
    state.askSource(stream);
    answered = state.relay === ANSWERED;
    state.relay = NOT_RELAYED;
    state.emitData(stream, chunk);
  } while (answered && flowsWithOneChunk(state));
}

/** @type {Step} */
function flow(stream, state) {
  const holdsBytes = !state.objectMode && state.highWaterMark > 0;
  if (holdsBytes && !state.sync && flowsWithOneChunk(state) && wantsData(stream)) relay(stream, state);
  while (state.flowing && stream.read() !== null);
}

/** @type {Step} */
function announceReadable(stream, state) {
  state.announcementsDue--;
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  state.needReadable ||= !(state.flowing || state.ended || state.length > state.highWaterMark);
  flow(stream, state);
}

/** @type {Step} fills the buffer for as long as the source answers at once */
function readAhead(stream, state) {
  let before = -1;
  while (before !== state.length && !state.ended && !state.reading) {
    before = state.length;
    if (before >= state.highWaterMark && !(state.flowing && before === 0)) break;
    stream.read(0);
  }
  state.readingMore = false;
}

/** @type {Step} */
function startFlow(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

/** @param {any} stream */
function endOtherHalf(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

/** @type {Step} */
function announceEnd(stream, state) {
  state.endDue = false;
  // Since this was scheduled, a chunk may have been put back.
  if (state.length > 0 || state.endEmitted || state.errored || state.closeEmitted) return;
  state.endEmitted = true;
  stream.emit('end');
  if (stream.allowHalfOpen === false && stream.writable) {
    nextTick(endOtherHalf, stream);
    return;
  }
  const output = stream._writableState;
  const otherHalfDone = !output || (output.autoDestroy && (output.finished || output.writable === false));
  if (state.autoDestroy && otherHalfDone) stream.destroy();
}

defineMethods(ReadableState.prototype, {
  /** @param {any} stream whose _construct has ended */
  start(stream) {
    if (this.needReadable) this.scheduleReadAhead(stream);
  },

  revive() {
    this.constructed = true;
    this.errored = null;
    this.reading = this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
    this.ended = this.endEmitted = this.readable === false;
  },

  /** @param {string} encoding */
  decodeAs(encoding) {
    const { StringDecoder } = require('string_decoder');
    const decoder = new StringDecoder(encoding);
    this.decoder = decoder;
    this.encoding = decoder.encoding;
    if (this.length === 0) return;
    const held = this.buffer.slice(this.bufferIndex).map((/** @type {any} */ chunk) => decoder.write(chunk));
    const text = held.join('');
    this.buffer = text === '' ? [] : [text];
    this.bufferIndex = 0;
    this.length = text.length;
  },

  hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  },

  /** @param {any} stream */
  scheduleReadAhead(stream) {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    nextTick(readAhead, stream, this);
  },

  /** @param {any} stream */
  scheduleReadable(stream) {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    if (this.announcementsDue >= MAX_ANNOUNCEMENTS) return;
    this.announcementsDue++;
    nextTick(announceReadable, stream, this);
  },

  /** @param {any} stream */
  scheduleFlow(stream) {
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(startFlow, stream, this);
  },

  /** @param {any} stream */
  scheduleEnd(stream) {
    if (this.endEmitted || this.endDue) return;
    this.endDue = true;
    nextTick(announceEnd, stream, this);
  },

  /** Whoever takes a chunk overrides the destinations that asked for a pause. */
  forgetBlockedPipes() {
    if (this.multiAwaitDrain) this.awaitDrainWriters.clear();
    else this.awaitDrainWriters = null;
  },

  /** @type {(stream: any, chunk: unknown) => void} */
  emitData(stream, chunk) {
    if (this.awaitDrainWriters !== null) this.forgetBlockedPipes();
    this.dataEmitted = true;
    const listener = stream._events?.data;
    if (!emitsPlainly(stream) || typeof listener === 'object') stream.emit('data', chunk);
    else listener?.call(stream, chunk);
  },

  /** @type {(stream: any, chunk: any, atFront: boolean) => boolean} whether there is room for more */
  deliver(stream, chunk, atFront) {
    if (this.length === 0 && !this.sync && this.flowing && stream._events?.data !== undefined) {
      this.emitData(stream, chunk);
    } else {
      if (atFront) putBack(this, chunk);
      else this.buffer.push(chunk);
      this.length += this.objectMode ? 1 : chunk.length;
      if (this.needReadable) this.scheduleReadable(stream);
    }
    if (!this.readingMore) this.scheduleReadAhead(stream);
    return this.hasRoom();
  },

  /** @param {any} stream */
  endOfInput(stream) {
    this.reading = false;
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest?.length > 0) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) {
      if (this.needReadable || this.flowing || this.readableListening) this.scheduleReadable(stream);
      return;
    }
    this.needReadable = false;
    this.emittedReadable = true;
    this.announcementsDue++;
    announceReadable(stream, this);
  },

  /**
   * A chunk of a byte stream as a Buffer, or as text that needs no decoding. Undefined after a wrong one.
   * @type {(stream: any, chunk: any, encoding: string | undefined) => any}
   */
  normalize(stream, chunk, encoding) {
    if (chunk instanceof Buffer) return chunk;
    if (typeof chunk === 'string') {
      const from = encoding || this.defaultEncoding;
      return from === this.encoding ? chunk : Buffer.from(chunk, from);
    }
    if (ArrayBuffer.isView(chunk)) return viewToBuffer(chunk);
    if (chunk === undefined) return NO_BYTES;
    failStream(stream, invalidChunk(chunk));
    return undefined;
  },

  /** @type {(stream: any, given: any, encoding: string | undefined) => boolean} */
  append(stream, given, encoding) {
    if (this.relay !== NOT_RELAYED && this.holdRelayed(given)) return this.length < this.highWaterMark;
    let chunk = given;
    if (!this.objectMode) {
      if (!(given instanceof Buffer)) chunk = this.normalize(stream, given, encoding);
      if (chunk === undefined) return false;
      if (chunk.length === 0) return this.skipEmpty(stream);
    }
    if (this.ended) failStream(stream, ERR_STREAM_PUSH_AFTER_EOF());
    if (this.ended || this.destroyed || this.errored) return false;
    this.reading = false;
    if (this.decoder && (this.objectMode ? !encoding : typeof chunk !== 'string')) {
      chunk = this.decoder.write(chunk);
      if (chunk === '' && !this.objectMode) return this.skipEmpty(stream);
    }
    return this.deliver(stream, chunk, false);
  },

  /** @type {(chunk: any) => boolean} whether it is the one Buffer that the relay asked for */
  holdRelayed(chunk) {
    const isPlain = chunk instanceof Buffer && chunk.length > 0 && !this.decoder;
    if (this.relay === ASKED && isPlain && !this.destroyed && !this.ended) {
      this.relay = ANSWERED;
      this.reading = false;
      this.buffer.push(chunk);
      this.length += chunk.length;
      return true;
    }
    this.relay = NOT_RELAYED;
    return false;
  },

  /** @param {any} stream whose source answered with nothing, and must be asked again */
  skipEmpty(stream) {
    this.reading = false;
    this.scheduleReadAhead(stream);
    return this.hasRoom();
  },

  /** @type {(stream: any, given: any, encoding: string | undefined) => boolean} */
  prepend(stream, given, encoding) {
    let chunk = given;
    if (!this.objectMode) {
      chunk = this.normalize(stream, given, encoding);
      if (chunk === undefined) return false;
      if (chunk.length === 0) return this.hasRoom();
      if (this.encoding && typeof given === 'string') chunk = chunk.toString(this.encoding);
    }
    if (this.endEmitted) failStream(stream, ERR_STREAM_UNSHIFT_AFTER_END_EVENT());
    if (this.endEmitted || this.destroyed || this.errored) return false;
    return this.deliver(stream, chunk, true);
  },

  /** @type {(size: number | undefined) => number} how much of a request the buffer can satisfy now */
  available(size) {
    const { length } = this;
    if (size <= 0 || (length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (size !== undefined) return size <= length ? size : this.ended ? length : 0;
    return length > 0 && (this.flowing || !this.decoder) ? this.buffer[this.bufferIndex].length : length;
  },

  /** @type {(requested: any) => number | undefined} raises the mark to fit the request */
  admit(requested) {
    const size = Number.isInteger(requested) ? requested : Number.parseInt(requested, 10);
    if (size > this.highWaterMark) {
      if (size > MAX_READ_SIZE) throw ERR_OUT_OF_RANGE('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    return Number.isNaN(size) ? undefined : size;
  },

  /** @param {any} stream */
  askSource(stream) {
    this.reading = this.sync = true;
    try {
      stream._read(this.highWaterMark);
    } catch (error) {
      failStream(stream, error);
    }
    this.sync = false;
  },

  /** @type {(stream: any, requested: any) => any} */
  consume(stream, requested) {
    const size = requested === undefined ? undefined : this.admit(requested);
    if (size !== 0) this.emittedReadable = false;
    else if (this.needReadable && !this.hasRoom()) {
      if (this.length > 0) this.scheduleReadable(stream);
      else this.scheduleEnd(stream);
      return null;
    }

    let amount = this.available(size);
    if (this.ended) {
      if (amount === 0) {
        if (this.length === 0) this.scheduleEnd(stream);
        return null;
      }
    } else if (!this.reading && this.constructed && !this.destroyed && !this.errored) {
      if (this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark) {
        if (this.length === 0) this.needReadable = true;
        this.askSource(stream);
        if (!this.reading) amount = this.available(size);
      }
    }
    return this.handOver(stream, amount, size);
  },

  /** @type {(stream: any, amount: number, size: number | undefined) => any} */
  handOver(stream, amount, size) {
    const found = amount > 0 && this.length > 0;
    let chunk = null;
    if (found) {
      chunk = this.objectMode ? takeFirst(this) : take(this, amount);
      this.length -= amount;
    } else if (this.length <= this.highWaterMark) {
      this.needReadable = true;
    }
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (size !== (found ? amount : 0)) this.scheduleEnd(stream);
    }
    if (found && !this.errorEmitted && !this.closeEmitted) this.emitData(stream, chunk);
    return chunk;
  },
});

module.exports = { ReadableState: /** @type {any} */ (ReadableState), wantsData };
