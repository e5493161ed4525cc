// node:worker_threads.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { getEnvironmentData, identity, SHARE_ENV, setEnvironmentData } = require('internal/worker/identity');

const { isMainThread, resourceLimits, threadId, threadName, workerData, publicEndpoint } = identity;

module.exports = {
  isInternalThread: false,
  isMainThread,
  resourceLimits,
  threadId,
  threadName,
  SHARE_ENV,
  parentPort: publicEndpoint && require('internal/worker/port').portOf(publicEndpoint),
  workerData,
  setEnvironmentData,
  getEnvironmentData,
};

defineLazyExports(module.exports, 'internal/worker/port', ['MessagePort', 'MessageChannel', 'receiveMessageOnPort']);
defineLazyExports(module.exports, 'internal/worker/moved_port', ['moveMessagePortToContext']);
defineLazyExports(module.exports, 'internal/worker/parcel', [
  'markAsUncloneable',
  'markAsUntransferable',
  'isMarkedAsUntransferable',
]);
defineLazyExports(module.exports, 'internal/worker/thread_messages', ['postMessageToThread']);
defineLazyExports(module.exports, 'internal/worker/worker', ['Worker']);
defineLazyExports(module.exports, 'internal/worker/broadcast', ['BroadcastChannel']);
defineLazy(module.exports, 'locks', () => require('internal/worker/locks').locks);
