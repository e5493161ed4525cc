// The errors that only the file modules throw.
'use strict';

const { defineError } = require('internal/errors');

module.exports = {
  ERR_DIR_CLOSED: defineError('ERR_DIR_CLOSED', Error, 'Directory handle was closed'),
  ERR_DIR_CONCURRENT_OPERATION: defineError(
    'ERR_DIR_CONCURRENT_OPERATION',
    Error,
    'Cannot do synchronous work on directory handle with concurrent asynchronous operations',
  ),
  ERR_FS_WATCH_QUEUE_OVERFLOW: defineError(
    'ERR_FS_WATCH_QUEUE_OVERFLOW',
    Error,
    (limit) => `fs.watch() queued more than ${limit} events`,
  ),
  ERR_STREAM_DESTROYED: defineError(
    'ERR_STREAM_DESTROYED',
    Error,
    (name) => `Cannot call ${name} after a stream was destroyed`,
  ),
};
