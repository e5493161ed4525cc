// Runs an op for a promise.
'use strict';

const { copyOf } = require('internal/crypto/bytes');
const { runLater, runNow } = require('internal/crypto/job');
const { Immediate } = require('internal/timers/immediate');
const { operationFailed } = require('internal/webcrypto/errors');

/** @typedef {import('../crypto/job').Job} Job */

// Hashing or encrypting this much takes about as long as a trip to the pool.
const MOST_INLINE = 32768;

/**
 * Runs the job on the pool, over copies of its bytes.
 * @type {(job: Job) => Promise<any>}
 */
function offLoop({ op, args, finish }) {
  const copies = args.map((value) => (value instanceof Uint8Array ? copyOf(value) : value));
  return new Promise((resolve, reject) => {
    runLater(
      { op, args: copies, finish },
      'DERIVEBITSREQUEST',
      (/** @type {unknown} */ error, /** @type {unknown} */ result) =>
        error ? reject(operationFailed(error)) : resolve(result),
    );
  });
}

/**
 * For work that is quick on short input. Its promise still waits for the loop, so that awaiting it starves nothing.
 * @type {(size: number, job: Job) => Promise<any>}
 */
function bySize(size, job) {
  if (size > MOST_INLINE) return offLoop(job);
  return new Promise((resolve, reject) => {
    try {
      new Immediate(resolve, [runNow(job)]);
    } catch (error) {
      new Immediate(reject, [operationFailed(error)]);
    }
  });
}

module.exports = { bySize, offLoop };
