// node:worker_threads, as the main thread sees it.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');

function unsupported() {
  throw ERR_NOT_SUPPORTED('worker threads');
}

module.exports = { isMainThread: true, threadId: 0, parentPort: null, workerData: null, Worker: unsupported };
