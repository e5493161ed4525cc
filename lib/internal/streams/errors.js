// The errors of node:stream.
'use strict';

const { defineError } = require('internal/errors');

module.exports = {
  ERR_STREAM_ALREADY_FINISHED: defineError(
    'ERR_STREAM_ALREADY_FINISHED',
    Error,
    (method) => `Cannot call ${method} after a stream was finished`,
  ),
  ERR_STREAM_CANNOT_PIPE: defineError('ERR_STREAM_CANNOT_PIPE', Error, 'Cannot pipe, not readable'),
  ERR_STREAM_DESTROYED: defineError(
    'ERR_STREAM_DESTROYED',
    Error,
    (method) => `Cannot call ${method} after a stream was destroyed`,
  ),
  ERR_STREAM_NULL_VALUES: defineError('ERR_STREAM_NULL_VALUES', TypeError, 'May not write null values to stream'),
  ERR_STREAM_PREMATURE_CLOSE: defineError('ERR_STREAM_PREMATURE_CLOSE', Error, 'Premature close'),
  ERR_STREAM_PUSH_AFTER_EOF: defineError('ERR_STREAM_PUSH_AFTER_EOF', Error, 'stream.push() after EOF'),
  ERR_STREAM_UNABLE_TO_PIPE: defineError(
    'ERR_STREAM_UNABLE_TO_PIPE',
    Error,
    'Cannot pipe to a closed or destroyed stream',
  ),
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: defineError(
    'ERR_STREAM_UNSHIFT_AFTER_END_EVENT',
    Error,
    'stream.unshift() after end event',
  ),
  ERR_STREAM_WRITE_AFTER_END: defineError('ERR_STREAM_WRITE_AFTER_END', Error, 'write after end'),
};
