// postMessageToThread: a message to any thread of the family, which answers on a channel of its own.
'use strict';

const { validateNumber } = require('internal/validators');
const { newChannel, surrender } = require('internal/worker/endpoint');
const errors = require('internal/worker/errors');
const { identity } = require('internal/worker/identity');
const { Cargo, pack } = require('internal/worker/parcel');
const { clearTimeout, setTimeout } = require('timers');

const FAILURES = { unheard: errors.ERR_WORKER_MESSAGING_FAILED, threw: errors.ERR_WORKER_MESSAGING_ERRORED };

/** @type {(threadId: number, value: unknown, transferList?: any, timeout?: number) => Promise<void>} */
async function postMessageToThread(threadId, value, transferList, timeout) {
  if (typeof transferList === 'number' && timeout === undefined) {
    return postMessageToThread(threadId, value, undefined, transferList);
  }
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  if (threadId === identity.threadId) throw errors.ERR_WORKER_MESSAGING_SAME_THREAD();
  const [ours, theirs] = newChannel();
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = timeout === undefined ? undefined : setTimeout(reject, timeout, errors.ERR_WORKER_MESSAGING_TIMEOUT());
  try {
    const cargo = new Cargo().add([theirs, ...(transferList ?? [])]);
    binding('worker').postToThread(
      Number(threadId),
      pack(['thread', value, identity.threadId], cargo),
      surrender(cargo),
    );
    ours.onMessage = resolve;
    ours.onClose = () => resolve('unheard');
    ours.setRef(true);
    ours.setReceiving(true);
    const failure = FAILURES[await promise];
    if (failure !== undefined) throw failure();
  } finally {
    clearTimeout(timer);
    ours.close();
  }
}

/** @type {(message: unknown[], endpoints: import('internal/worker/endpoint').Endpoint[]) => void} */
function answer([value, source], [reply]) {
  try {
    reply.send(process.emit('workerMessage', value, source) ? 'heard' : 'unheard');
  } catch {
    reply.send('threw');
  }
  reply.close();
}

module.exports = { answer, postMessageToThread };
