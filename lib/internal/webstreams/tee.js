// ReadableStream's tee(): two branches that each get every chunk.
'use strict';

const { ByteCore } = require('internal/webstreams/byte_core');
const { ReadLock, ValueCore } = require('internal/webstreams/readable_core');
const { IMMEDIATE, later } = require('internal/webstreams/scheduling');

/** @typedef {import('internal/webstreams/readable_core').ReadableCore} ReadableCore */

/** @param {ArrayBufferView} view */
const copyOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();

/** Reads the trunk for whichever branch pulls. It is its own read request. */
class Tee {
  #trunk;
  #lock;
  #copy;
  /** @type {Map<number, unknown>} by branch */
  #cancelReasons = new Map();
  /** @type {PromiseWithResolvers<void>} */
  #cancelled = Promise.withResolvers();
  #reading = false;
  /** @type {unknown} */
  #chunk;
  /** @type {number | undefined} the first branch that pulled during a read */
  #nextPuller;
  /** @type {any} the branch whose memory the pending read fills */
  #lender;

  /** @param {any} trunk @param {(chunk: any) => unknown} [copy] makes the second branch's chunk */
  constructor(trunk, copy) {
    this.#trunk = trunk;
    this.#lock = new ReadLock(trunk);
    this.#copy = trunk instanceof ByteCore ? copyOf : copy;
    /** @type {any[]} */
    this.branches = [this.#makeBranch(0), this.#makeBranch(1)];
    this.#lock.closed.promise.catch((error) => this.#failBranches(error));
  }

  /** @param {number} index */
  #makeBranch(index) {
    const source = {
      pull: () => {
        this.#pull(index);
        return IMMEDIATE;
      },
      cancel: (/** @type {unknown} */ reason) => this.#cancel(index, reason),
    };
    return (
      this.#trunk instanceof ByteCore ? new ByteCore(source, 0) : new ValueCore(source, { highWaterMark: 1 })
    ).start();
  }

  /** @param {number} index */
  #pull(index) {
    if (this.#reading) {
      this.#nextPuller = Math.min(index, this.#nextPuller ?? index);
      return;
    }
    this.#reading = true;
    const view = this.branches[index].offer?.view;
    this.#lender = view && this.branches[index];
    this.#lock.readsIntoViews = view !== undefined;
    if (view === undefined) this.#trunk.read(this);
    else this.#trunk.readInto(view, 1, this);
  }

  /** @param {number} index @param {unknown} reason */
  #cancel(index, reason) {
    const reasons = this.#cancelReasons.set(index, reason);
    if (reasons.size === 2) this.#cancelled.resolve(this.#trunk.cancel([reasons.get(0), reasons.get(1)]));
    return this.#cancelled.promise;
  }

  /** @param {unknown} error */
  #failBranches(error) {
    for (const branch of this.branches) branch.fail(error);
    this.#cancelled.resolve();
  }

  /** @param {unknown} value */
  chunk(value) {
    // An error of the trunk takes a microtask to reach the branches, and a chunk must not overtake it.
    this.#chunk = value;
    later(this.#deliver);
  }

  #deliver = () => {
    const value = this.#chunk;
    this.#chunk = this.#nextPuller = undefined;
    try {
      this.#share(value);
    } catch (error) {
      this.#cancelled.resolve(this.#trunk.cancel(error));
      this.#failBranches(error);
    }
    this.#reading = false;
    if (this.#nextPuller !== undefined) this.#pull(this.#nextPuller);
  };

  /** @param {any} value */
  #share(value) {
    const first = this.#lender ?? this.branches[0];
    const second = this.branches[first === this.branches[0] ? 1 : 0];
    const copy = this.#copy !== undefined && second.isOpen ? this.#copy(value) : value;
    if (this.#lender === undefined) first.enqueue(value);
    else if (first.isOpen) first.respondWithNewView(value);
    second.enqueue(copy);
  }

  /** @param {ArrayBufferView} [view] */
  end(view) {
    // Behind any chunk that is on its way.
    later(() => {
      for (const branch of this.branches) {
        try {
          if (!branch.isOpen) continue;
          branch.close();
          if (branch === this.#lender) branch.respondWithNewView(view);
          else if (branch.state === 'closed' && branch.offer) branch.respond(0);
        } catch (error) {
          branch.fail(error);
        }
      }
      this.#cancelled.resolve();
    });
  }

  fail() {}
}

/** @type {(trunk: ReadableCore, copy?: (chunk: any) => unknown) => ReadableCore[]} */
const tee = (trunk, copy) => new Tee(trunk, copy).branches;

module.exports = { tee };
