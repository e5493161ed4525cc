// TransformStream and its controller.
'use strict';

const { ERR_INVALID_ARG_VALUE_RANGE, ERR_INVALID_STATE_TYPE, ERR_INVALID_THIS } = require('internal/errors');
const { kEmptyObject } = require('internal/util/functions');
const { isObject } = require('internal/validators');
const { kTransfer } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { ADOPT, refuseConstruction, requireObject, toCallback, toStrategy } = require('internal/webstreams/arguments');
const { toReadableStream } = require('internal/webstreams/readable');
const { ValueCore } = require('internal/webstreams/readable_core');
const { attempt, isPiping, later, PENDING, promptly } = require('internal/webstreams/scheduling');
const { toWritableStream } = require('internal/webstreams/writable');
const { WritableCore } = require('internal/webstreams/writable_core');

/** @typedef {import('internal/webstreams/arguments').Strategy} Strategy */
/** @typedef {{ self: unknown, transform?: Function, flush?: Function, cancel?: Function }} Transformer */

/** The sink of one stream and the source of another. */
class TransformCore {
  /** Whether the readable side has all it wants. Its pull() lasts for as long as this is false. */
  backpressure = true;
  controller = new TransformStreamDefaultController(ADOPT, this);
  /** @type {TransformStream | undefined} */
  stream;
  /** @type {Transformer | undefined} */
  #transformer;
  #isHolding = false;
  /** @type {unknown} written under backpressure */
  #held;
  /** @type {Promise<void> | undefined} of whichever came first: flush() or cancel() */
  #ending;

  /**
   * @param {Transformer} transformer
   * @param {Promise<unknown>} started
   * @param {Strategy} writableStrategy
   * @param {Strategy} readableStrategy
   */
  constructor(transformer, started, writableStrategy, readableStrategy) {
    this.#transformer = transformer;
    const start = () => started;
    const sink = { self: this, start, write: this.#write, close: this.#close, abort: this.#abort };
    this.writable = new WritableCore(sink, writableStrategy).start();
    this.readable = new ValueCore(
      { self: this, start, pull: this.#pull, cancel: this.#cancel },
      readableStrategy,
    ).start();
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    if (!this.backpressure) return this.#transform(chunk);
    this.#isHolding = true;
    this.#held = chunk;
    return PENDING;
  }

  #pull() {
    this.#relieve();
    return PENDING;
  }

  #relieve() {
    this.backpressure = false;
    if (!this.#isHolding) return;
    this.#isHolding = false;
    if (isPiping()) promptly(this.#resume);
    else later(this.#resume);
  }

  #resume = () => {
    const chunk = this.#held;
    this.#held = undefined;
    if (this.writable.isFailing) this.writable.writeFailed(this.writable.error);
    else if (this.#transform(chunk) === undefined) later(this.writable.writtenAlone);
  };

  #transformFailed = (/** @type {unknown} */ error) => {
    this.fail(error);
    this.writable.writeFailed(error);
  };

  /** @param {unknown} chunk */
  #transform(chunk) {
    if (this.#transformer === undefined) return this.#refuseWrite();
    const { transform, self } = this.#transformer;
    let result;
    try {
      if (transform === undefined) this.enqueue(chunk);
      else result = transform.call(self, chunk, this.controller);
    } catch (error) {
      result = Promise.reject(error);
    }
    if (!isObject(result)) return undefined;
    Promise.resolve(result).then(this.writable.writtenAlone, this.#transformFailed);
    return PENDING;
  }

  /** The readable side is being cancelled, which will error this one. */
  #refuseWrite() {
    const refuse = () => this.writable.writeFailed(this.writable.error);
    this.#ending.then(refuse, refuse);
    return PENDING;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const { readable } = this;
    if (!readable.isOpen) throw ERR_INVALID_STATE_TYPE('Unable to enqueue');
    try {
      readable.enqueue(chunk);
    } catch (error) {
      this.#failWritable(error);
      throw readable.error;
    }
    if (this.backpressure || readable.wantsChunks) return;
    this.backpressure = true;
    readable.pulled();
  }

  /** @param {unknown} error */
  fail(error) {
    this.readable.fail(error);
    this.#failWritable(error);
  }

  terminate() {
    this.readable.close();
    this.#failWritable(ERR_INVALID_STATE_TYPE('TransformStream has been terminated'));
  }

  /** @param {unknown} error */
  #failWritable(error) {
    this.#transformer = undefined;
    this.writable.fail(error);
    this.#relieve();
  }

  /**
   * Calls the transformer's last method, and then ends the other side.
   * @param {'flush' | 'cancel'} method
   * @param {unknown} argument
   * @param {ValueCore | WritableCore} other
   * @param {() => void} endOther
   */
  #end(method, argument, other, endOther) {
    if (this.#ending !== undefined) return this.#ending;
    /** @type {PromiseWithResolvers<void>} */
    const { promise, resolve, reject } = Promise.withResolvers();
    this.#ending = promise;
    const transformer = this.#transformer;
    this.#transformer = undefined;
    attempt(() => transformer?.[method]?.call(transformer.self, argument)).then(
      () => {
        if (other.state === 'errored') return reject(other.error);
        endOther();
        resolve();
      },
      (error) => {
        if (other === this.readable) other.fail(error);
        else this.#failWritable(error);
        reject(error);
      },
    );
    return promise;
  }

  #close() {
    return this.#end('flush', this.controller, this.readable, () => this.readable.close());
  }

  /** @param {unknown} reason */
  #abort(reason) {
    return this.#end('cancel', reason, this.readable, () => this.readable.fail(reason));
  }

  /** @param {unknown} reason */
  #cancel(reason) {
    return this.#end('cancel', reason, this.writable, () => this.#failWritable(reason));
  }
}

class TransformStreamDefaultController {
  /** @type {TransformCore} */
  #core;

  /** @param {unknown} [key] @param {any} [core] */
  constructor(key = undefined, core = undefined) {
    refuseConstruction(key);
    this.#core = core;
  }

  /** @param {any} value */
  static #coreOf(value) {
    try {
      return value.#core;
    } catch {
      throw ERR_INVALID_THIS('TransformStreamDefaultController');
    }
  }

  get desiredSize() {
    return TransformStreamDefaultController.#coreOf(this).readable.desiredSize;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    TransformStreamDefaultController.#coreOf(this).enqueue(chunk);
  }

  /** @param {unknown} [reason] */
  error(reason = undefined) {
    TransformStreamDefaultController.#coreOf(this).fail(reason);
  }

  terminate() {
    TransformStreamDefaultController.#coreOf(this).terminate();
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('TransformStreamDefaultController', { stream: this.#core.stream }, depth, options);
  }
}

/** @typedef {{ readable: any, writable: any, core?: TransformCore }} Sides */

/** @type {(self: any, writableStrategy: unknown, readableStrategy: unknown) => Sides} */
function startTransformer(self, writableStrategy, readableStrategy) {
  requireObject(self, 'transformer');
  const strategies = /** @type {const} */ ([
    toStrategy(writableStrategy, 'writableStrategy', 1),
    toStrategy(readableStrategy, 'readableStrategy', 0),
  ]);
  const { cancel, flush, readableType, start, transform, writableType } = self;
  if (readableType !== undefined) throw ERR_INVALID_ARG_VALUE_RANGE('transformer.readableType', readableType);
  if (writableType !== undefined) throw ERR_INVALID_ARG_VALUE_RANGE('transformer.writableType', writableType);
  const transformer = {
    self,
    transform: toCallback(transform, 'transformer.transform'),
    flush: toCallback(flush, 'transformer.flush'),
    cancel: toCallback(cancel, 'transformer.cancel'),
  };
  const started = Promise.withResolvers();
  const core = new TransformCore(transformer, started.promise, ...strategies);
  started.resolve(toCallback(start, 'transformer.start')?.call(self, core.controller));
  return { readable: toReadableStream(core.readable), writable: toWritableStream(core.writable), core };
}

class TransformStream {
  /** @type {Sides} */
  #sides;

  /** @param {any} [transformer] @param {any} [writableStrategy] @param {unknown} [readableStrategy] */
  constructor(transformer = kEmptyObject, writableStrategy = undefined, readableStrategy = undefined) {
    this.#sides =
      transformer === ADOPT ? writableStrategy : startTransformer(transformer, writableStrategy, readableStrategy);
    if (this.#sides.core) this.#sides.core.stream = this;
  }

  /** @param {any} value */
  static #sidesOf(value) {
    try {
      return value.#sides;
    } catch {
      throw ERR_INVALID_THIS('TransformStream');
    }
  }

  get readable() {
    return TransformStream.#sidesOf(this).readable;
  }

  get writable() {
    return TransformStream.#sidesOf(this).writable;
  }

  [kTransfer]() {
    return require('internal/webstreams/transfer').packPair(TransformStream.#sidesOf(this));
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { readable, writable, core } = TransformStream.#sidesOf(this);
    return inspectAs('TransformStream', { readable, writable, backpressure: core?.backpressure }, depth, options);
  }
}

defineInterface(TransformStream);
defineInterface(TransformStreamDefaultController);

module.exports = { TransformStream, TransformStreamDefaultController };
