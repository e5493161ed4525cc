// stream.compose(): a pipeline that is itself a Duplex.
'use strict';

const { ERR_INVALID_ARG_VALUE, ERR_MISSING_ARGS } = require('internal/errors');
const { destroyAny } = require('internal/streams/destroy_any');
const { toDuplex } = require('internal/streams/duplex_from');
const { Facade } = require('internal/streams/facade');
const { finished } = require('internal/streams/finished');
const { pipeline } = require('internal/streams/pipeline');
const { isNodeStream, isReadable, isWebStream, isWritable } = require('internal/streams/status');
const { validateAbortSignal, validateObject } = require('internal/validators');

/** @type {(stage: any, index: number, stages: any[]) => any} the stage, as a Node stream if it is at either end */
function prepare(stage, index, stages) {
  const feedsNext = index < stages.length - 1;
  const needsStream = (index === 0 || !feedsNext) && !isNodeStream(stage);
  const convert = isWebStream(stage) || (needsStream && (typeof stage === 'function' || !feedsNext));
  const stream = convert ? toDuplex(stage, `streams[${index}]`, { objectMode: true }) : stage;
  if (!isNodeStream(stream)) return stream;
  if (feedsNext && !isReadable(stream)) throw ERR_INVALID_ARG_VALUE(`streams[${index}]`, stage, 'must be readable');
  if (index > 0 && !isWritable(stream)) throw ERR_INVALID_ARG_VALUE(`streams[${index}]`, stage, 'must be writable');
  return stream;
}

/** @param {any[]} given */
function compose(...given) {
  if (given.length === 0) throw ERR_MISSING_ARGS('streams');
  if (given.length === 1) return toDuplex(given[0], 'body');
  const stages = given.map(prepare);
  const tail = pipeline(stages, (/** @type {unknown} */ error) => {
    if (!error) facade.writingFinished();
    facade.innerEnded(error);
    if (!sink && !source) facade.duplex.destroy();
  });
  const sink = isWritable(stages[0]) ? stages[0] : undefined;
  const source = isReadable(tail) ? tail : undefined;
  const facade = new Facade(sink, source, (error) => destroyAny(tail, error));
  // The pipeline lets go of a last stream that is still being read.
  if (source) finished(source, (/** @type {unknown} */ error) => error && facade.duplex.destroy(error));
  return facade.duplex;
}

/** @type {(stream: any, next: any, options?: { signal?: any }) => any} readable.compose() */
function composeWithSignal(stream, next, options) {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  const signal = options?.signal ?? undefined;
  validateAbortSignal(signal, 'options.signal');
  const composed = compose(stream, next);
  return signal ? require('internal/streams/abort').addAbortSignal(signal, composed) : composed;
}

module.exports = { compose, composeWithSignal };
