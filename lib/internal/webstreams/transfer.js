// Moving a web stream to another thread: the original is piped through a channel to a stand-in.
'use strict';

const { DOMException } = require('internal/web/dom_exception');
const { noop } = require('internal/util/functions');
const { ADOPT } = require('internal/webstreams/arguments');
const { pipe } = require('internal/webstreams/pipe');
const { toReadableStream } = require('internal/webstreams/readable');
const { ValueCore } = require('internal/webstreams/readable_core');
const { toWritableStream } = require('internal/webstreams/writable');
const { WritableCore } = require('internal/webstreams/writable_core');

/** @typedef {import('internal/web/cloning').Packed} Packed */
/** @typedef {'pull' | 'chunk' | 'close' | 'error'} Kind */

/** One end of the channel. Only a stand-in's keeps its thread alive, and only while it expects an answer. */
class Link {
  #port;
  #isStandIn;
  #hasEnded = false;

  /** @param {any} port @param {boolean} isStandIn @param {(kind: Kind, value: unknown) => void} receive */
  constructor(port, isStandIn, receive) {
    this.#port = port;
    this.#isStandIn = isStandIn;
    // The other thread has gone.
    port.on('close', () => this.#hasEnded || receive('error', new DOMException('The stream was lost', 'AbortError')));
    port.on('message', (/** @type {[Kind, unknown]} */ [kind, value]) => {
      if (!this.#hasEnded) port.unref();
      if (kind === 'close' || kind === 'error') {
        this.#hasEnded = true;
        port.close();
      }
      receive(kind, value);
    });
    port.on('messageerror', (/** @type {unknown} */ error) => {
      this.end('error', error);
      receive('error', error);
    });
    port.unref();
  }

  expectAnswer() {
    if (this.#isStandIn) this.#port.ref();
  }

  /** @type {(kind: Kind, value?: unknown) => void} */
  send(kind, value) {
    try {
      this.#port.postMessage([kind, value]);
    } catch (error) {
      this.end('error', error);
      throw error;
    }
  }

  /** @type {(kind: Kind, value?: unknown) => void} */
  end(kind, value) {
    this.#hasEnded = true;
    this.send(kind, value);
    // The other end answers by closing the channel.
    this.expectAnswer();
  }
}

/** @type {(port: unknown, isStandIn: boolean) => ValueCore} */
function coreReadingFrom(port, isStandIn) {
  const link = new Link(port, isStandIn, (kind, value) => {
    if (kind === 'chunk') core.enqueue(value);
    else if (kind === 'close') core.close();
    else core.fail(value);
  });
  const source = {
    pull() {
      link.expectAnswer();
      link.send('pull');
    },
    cancel: (/** @type {unknown} */ reason) => link.end('error', reason),
  };
  const core = new ValueCore(source, { highWaterMark: 0 });
  return core.start();
}

/** @type {(port: unknown, isStandIn: boolean) => WritableCore} */
function coreWritingTo(port, isStandIn) {
  /** @type {PromiseWithResolvers<void>} */
  let wanted = Promise.withResolvers();
  let isWanted = false;
  const link = new Link(port, isStandIn, (kind, value) => {
    if (kind === 'error') core.fail(value);
    isWanted = true;
    wanted.resolve();
  });
  const sink = {
    /** @param {unknown} chunk */
    async write(chunk) {
      if (!isWanted) link.expectAnswer();
      await wanted.promise;
      wanted = Promise.withResolvers();
      isWanted = false;
      link.send('chunk', chunk);
    },
    close: () => link.end('close'),
    abort: (/** @type {unknown} */ reason) => link.end('error', reason),
  };
  const core = new WritableCore(sink, { highWaterMark: 1 });
  return core.start();
}

/** @type {(revive: string, data: unknown, transfer: unknown[]) => Packed} */
const packed = (revive, data, transfer) => ({ module: 'internal/webstreams/transfer', revive, data, transfer });

/** @type {(core: { lock?: unknown }, kind: string, connect: (port: unknown) => Promise<void>) => Packed} */
function pack(core, kind, connect) {
  if (core.lock !== undefined) throw new DOMException(`Cannot transfer a locked ${kind}Stream`, 'DataCloneError');
  const { port1, port2 } = new (require('worker_threads').MessageChannel)();
  connect(port1).catch(noop);
  return packed(`revive${kind}`, port2, [port2]);
}

module.exports = {
  /** @param {import('internal/webstreams/readable_core').ReadableCore} core */
  packReadable: (core) => pack(core, 'Readable', (port) => pipe(core, coreWritingTo(port, false), {})),
  /** @param {WritableCore} core */
  packWritable: (core) => pack(core, 'Writable', (port) => pipe(coreReadingFrom(port, false), core, {})),
  /** @param {{ readable: unknown, writable: unknown }} pair */
  packPair: ({ readable, writable }) => packed('revivePair', { readable, writable }, [readable, writable]),
  /** @param {unknown} port */
  reviveReadable: (port) => toReadableStream(coreReadingFrom(port, true)),
  /** @param {unknown} port */
  reviveWritable: (port) => toWritableStream(coreWritingTo(port, true)),
  /** @param {unknown} pair */
  revivePair: (pair) => new (require('internal/webstreams/transform').TransformStream)(ADOPT, pair),
};
