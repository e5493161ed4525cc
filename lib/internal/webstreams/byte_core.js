// The state of a readable byte stream: chunks are memory that changes hands, and a reader may bring its own.
'use strict';

const { Buffer } = require('buffer');
const { FastBuffer } = require('internal/buffer/fast');
const { ERR_INVALID_ARG_VALUE, ERR_INVALID_ARG_VALUE_RANGE, ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { Queue } = require('internal/util/queue');
const { untransferable } = require('internal/web/cloning');
const { ReadableCore } = require('internal/webstreams/readable_core');

/** @typedef {import('internal/webstreams/readable_core').ReadRequest} ReadRequest */

/**
 * Takes memory away from everyone who holds it.
 * @type {(buffer: any) => ArrayBuffer}
 */
function seize(buffer) {
  if (untransferable.has(buffer)) throw new TypeError('ArrayBuffer is not detachable and could not be cloned.');
  return buffer.transferToFixedLength();
}

/** @type {(view: any) => any} the built-in class of a view */
function typeOfView(view) {
  if (view instanceof Buffer) return FastBuffer;
  return view instanceof DataView ? DataView : globalThis[view[Symbol.toStringTag]];
}

/** The memory that a pending read fills. */
class Target {
  filled = 0;
  /** Whether its reader has gone, so that what it receives goes to the queue. */
  isOrphan = false;

  /** @param {any} view @param {number} minimum in elements */
  constructor(view, minimum) {
    this.offset = view.byteOffset;
    this.length = view.byteLength;
    this.elementSize = view.BYTES_PER_ELEMENT ?? 1;
    this.minimum = minimum * this.elementSize;
    this.Type = typeOfView(view);
    this.buffer = seize(view.buffer);
    this.capacity = this.buffer.byteLength;
  }

  get room() {
    return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled);
  }

  get hasPartialElement() {
    return this.filled % this.elementSize !== 0;
  }

  /** @param {number} count the last bytes filled, which are taken out */
  removeTail(count) {
    this.filled -= count;
    return new Uint8Array(this.buffer, this.offset + this.filled, count).slice();
  }

  toView() {
    return new this.Type(this.buffer, this.offset, this.filled / this.elementSize);
  }
}

/** What a source is shown of the first target, until the stream moves on. */
class Offer {
  /** @type {any} the ReadableStreamBYOBRequest */
  request;

  /** @param {ByteCore} core @param {Uint8Array} view */
  constructor(core, view) {
    this.core = core;
    this.view = view;
  }
}

class ByteCore extends ReadableCore {
  /** @type {Queue<Target>} */
  #targets = new Queue();
  /** @type {Offer | undefined} */
  #offer;
  #chunkSize;

  /**
   * @param {import('internal/webstreams/readable_core').Source} source
   * @param {number} highWaterMark
   * @param {number} [chunkSize] of the memory to offer for a read that brings none
   */
  constructor(source, highWaterMark, chunkSize) {
    super(source, highWaterMark);
    this.#chunkSize = chunkSize;
  }

  get offer() {
    if (this.#targets.length > 0) this.#offer ??= new Offer(this, this.#targets.peek().room);
    return this.#offer;
  }

  #withdrawOffer() {
    if (this.#offer === undefined) return;
    this.#offer.core = undefined;
    this.#offer.view = null;
    this.#offer = undefined;
  }

  discard() {
    super.discard();
    this.#withdrawOffer();
    this.#targets = new Queue();
  }

  unlock() {
    // The source may be writing into the first.
    const first = this.#targets.peek();
    if (first !== undefined) {
      first.isOrphan = true;
      this.#targets = new Queue();
      this.#targets.push(first);
    }
    super.unlock();
  }

  /** @param {Uint8Array} bytes */
  #store(bytes) {
    this.queue.push({ bytes });
    this.queuedSize += bytes.length;
  }

  dequeue() {
    const { bytes } = this.queue.shift();
    this.queuedSize -= bytes.length;
    return bytes;
  }

  /** @param {ReadRequest} request */
  wait(request) {
    try {
      if (this.#chunkSize !== undefined) this.#targets.push(new Target(new Uint8Array(this.#chunkSize), 1));
    } catch (error) {
      return request.fail(error);
    }
    super.wait(request);
  }

  /** @type {(view: ArrayBufferView, minimum: number, request: ReadRequest) => void} */
  readInto(view, minimum, request) {
    this.disturbed = true;
    if (this.state === 'errored') return request.fail(this.error);
    let target;
    try {
      target = new Target(view, minimum);
    } catch (error) {
      return request.fail(error);
    }
    if (this.#targets.length === 0) {
      if (this.state === 'closed') return request.end(target.toView());
      if (this.#fill(target)) {
        this.afterTaking();
        return request.chunk(target.toView());
      }
      if (this.closeRequested) return request.fail(this.#failPartialRead());
    }
    this.#targets.push(target);
    super.wait(request);
  }

  #failPartialRead() {
    const error = ERR_INVALID_STATE_TYPE('Partial read');
    this.fail(error);
    return error;
  }

  /**
   * Moves bytes from the queue, and says whether the target now has enough.
   * @param {Target} target
   */
  #fill(target) {
    const possible = Math.min(target.filled + this.queuedSize, target.length);
    const aligned = possible - (possible % target.elementSize);
    const isEnough = aligned >= target.minimum;
    const goal = isEnough ? aligned : possible;
    while (target.filled < goal) {
      const head = this.queue.peek();
      const count = Math.min(goal - target.filled, head.bytes.length);
      target.room.set(head.bytes.subarray(0, count));
      target.filled += count;
      this.queuedSize -= count;
      if (count === head.bytes.length) this.queue.shift();
      else head.bytes = head.bytes.subarray(count);
    }
    return isEnough;
  }

  /**
   * Answers the reads into views that the queue can satisfy. The program may run during an answer, so none is
   * given until the state is whole.
   * @param {Target[]} [full] targets to answer before those
   */
  #serveTargets(full = []) {
    while (this.#targets.length > 0 && this.queuedSize > 0 && this.#fill(this.#targets.peek())) {
      full.push(this.#targets.shift());
    }
    for (const target of full) this.requests.shift()?.chunk(target.toView());
  }

  #adoptOrphan() {
    const target = this.#targets.shift();
    if (target.filled > 0) this.#store(target.removeTail(target.filled));
  }

  close() {
    if (this.isOpen && this.queuedSize === 0 && this.#targets.peek()?.hasPartialElement) throw this.#failPartialRead();
    super.close();
  }

  /** Closes the stream, and gives back the memory of pending reads. */
  end() {
    this.close();
    if (this.state === 'closed' && this.#targets.length > 0) this.respond(0);
  }

  /** @param {ArrayBufferView} chunk its memory is taken */
  enqueue(chunk) {
    const { byteOffset, byteLength } = chunk;
    if (this.isOpen) this.enqueueOwned(new Uint8Array(seize(chunk.buffer), byteOffset, byteLength));
  }

  /** @param {Uint8Array} bytes which nobody else holds */
  enqueueOwned(bytes) {
    if (!this.isOpen) return;
    const first = this.#targets.peek();
    if (first !== undefined) {
      if (first.buffer.detached) throw ERR_INVALID_STATE_TYPE('Destination ArrayBuffer is detached');
      if (this.#offer !== undefined) first.buffer = seize(first.buffer);
      this.#withdrawOffer();
      if (first.isOrphan) this.#adoptOrphan();
    }
    this.#store(bytes);
    this.#serveReads();
    this.pullIfWanted();
  }

  #serveReads() {
    if (this.lock?.readsIntoViews) return this.#serveTargets();
    while (this.requests.length > 0 && this.queue.length > 0) {
      this.#targets.shift();
      this.requests.shift().chunk(this.dequeue());
    }
  }

  /** @param {number} count bytes that the source wrote into the first target */
  respond(count) {
    const first = this.#targets.peek();
    if ((count === 0) !== (this.state === 'closed')) throw ERR_INVALID_ARG_VALUE('bytesWritten', count);
    if (first.filled + count > first.length) throw ERR_INVALID_ARG_VALUE_RANGE('bytesWritten', count);
    this.#accept(first, first.buffer, count);
  }

  /** @param {ArrayBufferView} view the first target's memory, moved by the source */
  respondWithNewView(view) {
    const first = this.#targets.peek();
    const { buffer, byteLength, byteOffset } = view;
    if ((byteLength === 0) !== (this.state === 'closed')) {
      throw ERR_INVALID_STATE_TYPE(byteLength === 0 ? 'View is zero-length' : 'View is not zero-length');
    }
    const isInPlace = byteOffset === first.offset + first.filled && buffer.byteLength === first.capacity;
    if (!isInPlace || first.filled + byteLength > first.length) throw ERR_INVALID_ARG_VALUE_RANGE('view', view);
    this.#accept(first, buffer, byteLength);
  }

  /** @type {(first: Target, buffer: ArrayBufferLike, count: number) => void} */
  #accept(first, buffer, count) {
    first.buffer = seize(buffer);
    first.filled += count;
    this.#withdrawOffer();
    if (this.state === 'closed') return this.#returnTargets();
    if (first.isOrphan) {
      this.#adoptOrphan();
      this.#serveTargets();
      this.#serveReads();
    } else if (first.filled >= first.minimum) {
      this.#targets.shift();
      if (first.hasPartialElement) this.#store(first.removeTail(first.filled % first.elementSize));
      this.#serveTargets([first]);
    }
    this.pullIfWanted();
  }

  #returnTargets() {
    const targets = this.#targets;
    this.#targets = new Queue();
    if (targets.peek().isOrphan) targets.shift();
    while (targets.length > 0 && this.requests.length > 0) this.requests.shift().end(targets.shift().toView());
  }
}

module.exports = { ByteCore, Offer };
