// stream.pipeline(): joins streams, iterables and functions, and tears them all down when one fails.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE, ERR_INVALID_RETURN_VALUE, ERR_MISSING_ARGS } = require('internal/errors');
const { destroyAny } = require('internal/streams/destroy_any');
const errors = require('internal/streams/errors');
const { finished } = require('internal/streams/finished');
const { asAsyncIterable, pumpInto } = require('internal/streams/pump');
const status = require('internal/streams/status');
const { nextTick } = require('internal/tasks/ticks');
const { validateAbortSignal, validateFunction } = require('internal/validators');

/** @typedef {{ signal?: any, end?: boolean }} Options */

const SOURCE_KINDS = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];

/** @param {any} error one that may be only the echo of a failure elsewhere in the pipeline */
const isSecondary = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';

/** @param {unknown} body */
const toDuplex = (body) => require('internal/streams/duplex').Duplex.from(body);

/** @param {any} stage what the next stage reads */
const outputOf = (stage) => (status.isWebPair(stage) ? stage.readable : stage);

class Pipeline {
  #callback;
  /** How many transfers must end before the callback runs. */
  #pending = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} what a final function resolved to */
  #result;
  /** @type {Set<any>} the streams to destroy on failure */
  #unfinished = new Set();
  /** @type {(() => void)[]} these take our listeners off a last stream that will be read further */
  #releases = [];
  /** @type {any} */
  #controller;
  /** @type {Disposable | undefined} */
  #abortListener;

  /** @param {Function} callback @param {any} signal */
  constructor(callback, signal) {
    this.#callback = callback;
    if (!signal) return;
    const abort = () => this.#fail(new AbortError(undefined, { cause: signal.reason }));
    this.#abortListener = require('internal/events/abort_listener').addAbortListener(signal, abort);
  }

  #functionOptions() {
    this.#controller ??= new (require('internal/web/abort').AbortController)();
    return { signal: this.#controller.signal };
  }

  #windDown() {
    for (const stream of this.#unfinished) {
      // An old stream emits 'close' from within destroy(), which leads back here.
      this.#unfinished.delete(stream);
      destroyAny(stream, this.#error || errors.ERR_STREAM_DESTROYED('pipe'));
    }
    this.#abortListener?.[Symbol.dispose]();
    this.#controller?.abort();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#error || isSecondary(this.#error)) this.#error = error;
    this.#windDown();
  }

  #transferEnded = (/** @type {unknown} */ error = undefined) => {
    const wasLast = --this.#pending === 0;
    if (error) this.#fail(error);
    else if (wasLast) this.#windDown();
    if (!wasLast) return;
    if (!this.#error) for (const release of this.#releases) release();
    nextTick(this.#callback, this.#error, this.#result);
  };

  #onStreamError = (/** @type {unknown} */ error) => {
    if (error && !isSecondary(error)) this.#fail(error);
  };

  /** @type {(stream: any, readable: boolean, writable: boolean, owned: boolean) => void} */
  #supervise(stream, readable, writable, owned) {
    let stop;
    if (owned) {
      this.#unfinished.add(stream);
      stop = finished(stream, { readable, writable }, (/** @type {any} */ error) => {
        if (!error) this.#unfinished.delete(stream);
      });
    }
    stream.on('error', this.#onStreamError);
    if (readable || !status.isReadable(stream)) return;
    this.#releases.push(() => {
      stop?.();
      stream.removeListener('error', this.#onStreamError);
    });
  }

  /** @type {(stages: any[], endsLast: boolean) => any} the last stream */
  run(stages, endsLast) {
    let upstream;
    for (const [i, stage] of stages.entries()) {
      const isLast = i === stages.length - 1;
      const end = !isLast || endsLast;
      if (status.isNodeStream(stage)) {
        const next = stages[i + 1];
        if (next?.closed || next?.destroyed) throw errors.ERR_STREAM_UNABLE_TO_PIPE();
        this.#supervise(stage, !isLast, i > 0, end);
      }
      if (i === 0) upstream = this.#openSource(stage);
      else if (typeof stage === 'function') upstream = this.#applyFunction(upstream, stage, i, isLast);
      else upstream = this.#join(upstream, stage, end, isLast);
    }
    return upstream;
  }

  /** @param {any} stage */
  #openSource(stage) {
    if (typeof stage !== 'function') {
      return status.isIterable(stage) || status.hasReadableSide(stage) || status.isWebPair(stage)
        ? stage
        : toDuplex(stage);
    }
    const source = stage(this.#functionOptions());
    if (status.isIterable(source)) return source;
    throw ERR_INVALID_RETURN_VALUE('Iterable, AsyncIterable or Stream', 'source', source);
  }

  /** @type {(upstream: any, stage: Function, index: number, isLast: boolean) => any} */
  #applyFunction(upstream, stage, index, isLast) {
    const output = stage(asAsyncIterable(outputOf(upstream)), this.#functionOptions());
    if (isLast) return this.#streamOfResult(output);
    if (typeof output?.[Symbol.asyncIterator] === 'function') return output;
    throw ERR_INVALID_RETURN_VALUE('AsyncIterable', `transform[${index - 1}]`, output);
  }

  /** @param {any} output of a final function. A pipeline always returns a stream, so that it can be piped on. */
  #streamOfResult(output) {
    const stream = new (require('internal/streams/transform').PassThrough)({ objectMode: true });
    const then = output?.then;
    if (typeof then === 'function') {
      this.#pending++;
      const resolved = (/** @type {unknown} */ value) => {
        this.#result = value;
        stream.end(value ?? undefined);
        this.#unfinished.delete(stream);
        this.#transferEnded();
      };
      then.call(output, resolved, (/** @type {unknown} */ error) => {
        stream.destroy(error);
        this.#transferEnded(error);
      });
    } else if (typeof outputOf(output)?.[Symbol.asyncIterator] === 'function') {
      this.#pump(outputOf(output), stream, true);
    } else {
      throw ERR_INVALID_RETURN_VALUE('AsyncIterable or Promise', 'destination', output);
    }
    this.#supervise(stream, false, true, true);
    return stream;
  }

  /** @type {(source: any, destination: any, end: boolean) => void} */
  #pump(source, destination, end) {
    this.#pending++;
    pumpInto(source, destination, end, this.#transferEnded);
  }

  /** @type {(upstream: any, stage: any, end: boolean, isLast: boolean) => any} */
  #join(upstream, stage, end, isLast) {
    const isNodeStream = status.isNodeStream(stage);
    if (!isNodeStream && !status.isWebStream(stage)) {
      const duplex = toDuplex(stage);
      this.#supervise(duplex, !isLast, true, end);
      return this.#join(upstream, duplex, end, isLast);
    }
    const source = outputOf(upstream);
    if (isNodeStream && status.hasReadableSide(source)) this.#pipe(source, stage, end, isLast);
    else if (status.isIterable(source) || status.hasReadableSide(source)) this.#pump(source, stage, end);
    else throw ERR_INVALID_ARG_TYPE('val', SOURCE_KINDS, source);
    return stage;
  }

  /** @type {(source: any, destination: any, end: boolean, isLast: boolean) => void} */
  #pipe(source, destination, end, isLast) {
    this.#pending += end ? 2 : 1;
    let sourceEnded = false;
    destination.on('close', () => sourceEnded || !end || this.#fail(errors.ERR_STREAM_PREMATURE_CLOSE()));
    // Ending it here rather than in pipe() also ends standard output.
    source.pipe(destination, { end: false });
    const onEnd = () => {
      sourceEnded = true;
      if (end) destination.end();
    };
    if (status.readingDone(source)) nextTick(onEnd);
    else source.once('end', onEnd);

    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      const state = source._readableState;
      // Some streams from packages emit 'close' while they still hold data, and 'end' after it.
      const endFollows = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && state?.ended && !status.isErrored(source);
      if (endFollows && !state.closeEmitted) source.once('end', this.#transferEnded).once('error', this.#transferEnded);
      else this.#transferEnded(error);
    });
    const stop = finished(destination, { readable: false, writable: true }, (/** @type {any} */ error) => {
      if (end) this.#transferEnded(error);
      else if (!sourceEnded) this.#fail(error ?? errors.ERR_STREAM_PREMATURE_CLOSE());
    });
    if (isLast && (!end || status.isReadable(destination))) this.#releases.push(stop);
  }
}

/** @type {(given: any[], callback: Function, options?: Options) => any} */
function runPipeline(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw ERR_MISSING_ARGS('streams');
  validateAbortSignal(options?.signal, 'options.signal');
  return new Pipeline(callback, options?.signal).run(stages, options?.end !== false);
}

/** @param {any[]} stages followed by the callback */
function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return runPipeline(stages, callback);
}

/** @param {any[]} stages perhaps followed by options */
function pipelineToPromise(...stages) {
  const last = stages.at(-1);
  const isStage = status.isNodeStream(last) || status.isIterable(last) || status.isWebStream(last);
  const options = typeof last === 'object' && last !== null && !isStage ? stages.pop() : undefined;
  return new Promise((resolve, reject) => {
    runPipeline(
      stages,
      (/** @type {any} */ error, /** @type {any} */ value) => (error ? reject(error) : resolve(value)),
      options,
    );
  });
}

Object.defineProperty(pipelineToPromise, 'name', { value: 'pipeline' });
Object.defineProperty(pipeline, Symbol.for('nodejs.util.promisify.custom'), {
  value: pipelineToPromise,
  enumerable: true,
});

module.exports = { pipeline, pipelineToPromise };
