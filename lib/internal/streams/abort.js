// Destroying a stream when a signal aborts.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { addAbortListener } = require('internal/events/abort_listener');
const { finished, validateStream } = require('internal/streams/finished');
const { isNodeStream, kFail } = require('internal/streams/status');

/** @type {(signal: any, stream: any) => any} the stream */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw ERR_INVALID_ARG_TYPE('signal', 'AbortSignal', signal);
  }
  validateStream(stream);
  const abort = () =>
    stream[isNodeStream(stream) ? 'destroy' : kFail](new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) abort();
  else finished(stream, addAbortListener(signal, abort)[Symbol.dispose]);
  return stream;
}

module.exports = { addAbortSignal };
