// Duplex.from(): a Duplex for anything that produces or consumes chunks.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE, ERR_INVALID_RETURN_VALUE } = require('internal/errors');
const { destroyAny } = require('internal/streams/destroy_any');
const { Duplex } = require('internal/streams/duplex');
const { Facade } = require('internal/streams/facade');
const { finished } = require('internal/streams/finished');
const { fromIterable, isThenable } = require('internal/streams/from');
const { Readable } = require('internal/streams/readable');
const status = require('internal/streams/status');
const { Writable } = require('internal/streams/writable');
const { nextTick } = require('internal/tasks/ticks');

/** @typedef {(error?: unknown) => void} Callback */

const BODY_KINDS = [
  'Blob',
  'ReadableStream',
  'WritableStream',
  'Stream',
  'Iterable',
  'AsyncIterable',
  'Function',
  '{ readable, writable } pair',
  'Promise',
];

/** @type {(writable: any, readable: any) => any} either may be absent */
function joinHalves(writable, readable) {
  const modern = readable && typeof readable.read !== 'function' ? Readable.wrap(readable) : readable;
  const sink = status.isWritable(writable) ? writable : undefined;
  const source = status.isReadable(modern) ? modern : undefined;
  const destroyBoth = (/** @type {unknown} */ error) => {
    destroyAny(sink, error);
    destroyAny(source, error);
  };
  const facade = new Facade(sink, source, destroyBoth);
  const halfEnded = (/** @type {unknown} */ error) => {
    if (error) destroyBoth(error);
    facade.innerEnded(error);
  };
  if (sink) finished(sink.on('finish', facade.writingFinished), halfEnded);
  if (source) finished(source, halfEnded);
  if (!sink && !source) facade.innerEnded();
  return facade.duplex;
}

/** Turns the writes to a stream into an async iterable. A write completes when the next chunk is asked for. */
class Inbox {
  #controller = new (require('internal/web/abort').AbortController)();
  /** @type {PromiseWithResolvers<{ chunk?: unknown, isEnd?: boolean, callback?: Callback }>} */
  #slot = Promise.withResolvers();
  #isRead = true;
  /** @type {Callback | undefined} */
  #unanswered;
  signal = this.#controller.signal;

  /** @param {{ chunk?: unknown, isEnd?: boolean, callback: Callback }} message */
  #post(message) {
    if (!this.#isRead) return message.callback();
    this.#unanswered = message.callback;
    this.#slot.resolve(message);
  }

  #answer() {
    const callback = this.#unanswered;
    this.#unanswered = undefined;
    if (callback) nextTick(callback);
  }

  /** Later writes are dropped, since nothing will ask for them. */
  stopReading = () => {
    this.#isRead = false;
    this.#answer();
  };

  async *chunks() {
    for (;;) {
      const { chunk, isEnd } = await this.#slot.promise;
      this.#slot = Promise.withResolvers();
      this.#answer();
      if (isEnd) return;
      if (this.signal.aborted) throw new AbortError(undefined, { cause: this.signal.reason });
      yield chunk;
    }
  }

  streamOptions = {
    objectMode: true,
    write: (/** @type {unknown} */ chunk, /** @type {string} */ _encoding, /** @type {Callback} */ callback) =>
      this.#post({ chunk, callback }),
    final: (/** @type {Callback} */ callback) => this.#post({ isEnd: true, callback }),
    destroy: (/** @type {unknown} */ error, /** @type {Callback} */ callback) => {
      this.#controller.abort(error ?? undefined);
      this.#slot.resolve({});
      callback(error);
    },
  };
}

/** @type {(inbox: Inbox, promise: PromiseLike<unknown>) => any} for a function that only consumes */
function consumerDuplex(inbox, promise) {
  const outcome = Promise.resolve(promise).then((value) => {
    if (value !== undefined && value !== null) throw ERR_INVALID_RETURN_VALUE('nully', 'body', value);
    inbox.stopReading();
  });
  outcome.catch((error) => destroyAny(duplex, error));
  const final = (/** @type {Callback} */ callback) =>
    inbox.streamOptions.final(() =>
      outcome.then(
        () => nextTick(callback),
        (error) => nextTick(callback, error),
      ),
    );
  const duplex = new Duplex({ ...inbox.streamOptions, readable: false, final });
  return duplex;
}

/** @type {(body: Function, name: string) => any} */
function fromFunction(body, name) {
  const inbox = new Inbox();
  const result = body(inbox.chunks(), { signal: inbox.signal });
  if (status.hasReadableSide(result) && status.hasWritableSide(result)) return result;
  if (status.isIterable(result)) return fromIterable(Duplex, result, inbox.streamOptions).on('end', inbox.stopReading);
  if (isThenable(result)) return consumerDuplex(inbox, result);
  throw ERR_INVALID_RETURN_VALUE('Iterable, AsyncIterable or AsyncFunction', name, result);
}

/** @param {PromiseLike<unknown>} promise */
function fromPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  const resolved = (/** @type {unknown} */ value) => {
    if (value !== undefined && value !== null) duplex.push(value);
    duplex.push(null);
  };
  promise.then(resolved, (error) => destroyAny(duplex, error));
  return duplex;
}

/** @type {(pair: any, name: string) => any} */
function fromPair({ readable, writable }, name) {
  const source = readable && (status.hasReadableSide(readable) ? readable : toDuplex(readable, name));
  const sink = writable && (status.hasWritableSide(writable) ? writable : toDuplex(writable, name));
  return joinHalves(sink, source);
}

/**
 * @param {any} body
 * @param {string} name
 * @param {{ objectMode?: boolean }} [webOptions] for the adapter of a web stream
 */
function toDuplex(body, name, webOptions) {
  const readable = status.hasReadableSide(body);
  const writable = status.hasWritableSide(body);
  if (readable && writable) return body;
  if (status.isNodeStream(body)) return joinHalves(writable && body, readable && body);
  if (status.isWebReadable(body)) return joinHalves(undefined, Readable.fromWeb(body, webOptions));
  if (status.isWebWritable(body)) return joinHalves(Writable.fromWeb(body, webOptions), undefined);
  if (status.isWebReadable(body?.readable) && status.isWebWritable(body.writable)) {
    return Duplex.fromWeb(body, webOptions);
  }
  if (typeof body === 'function') return fromFunction(body, name);
  if (status.isIterable(body)) return fromIterable(Duplex, body, { writable: false });
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') return fromPair(body, name);
  if (isThenable(body)) return fromPromise(body);
  if (body instanceof require('buffer').Blob) return fromPromise(body.arrayBuffer());
  throw ERR_INVALID_ARG_TYPE(name, BODY_KINDS, body);
}

module.exports = { toDuplex };
