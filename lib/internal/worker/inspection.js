// Measuring a worker from its parent. The functions under `answers` run in the worker.
'use strict';

const { validateNumber, validateObject } = require('internal/validators');

const profiles = () => require('internal/v8/profiles');

/** @type {{ stop(): string }[]} */
const running = [];

const answers = {
  heapSnapshot: (/** @type {any} */ options) => require('internal/v8/heap_snapshot').snapshotChunks(options),
  heapStatistics: () => require('internal/v8/statistics').getHeapStatistics(),
  /** @type {(kind: 'cpu' | 'heap', options: object) => number} */
  startProfile: (kind, options) => running.push(profiles().startProfile(kind, options)) - 1,
  stopProfile: (/** @type {number} */ index) => running[index].stop(),
};

/** @type {(kind: 'cpu' | 'heap', options: unknown, ask: (...args: any[]) => Promise<any>) => Promise<object>} */
function startRemoteProfile(kind, options, ask) {
  return ask('startProfile', kind, profiles().readProfileOptions(kind, options)).then((index) => {
    let result;
    const stop = () => {
      result ??= ask('stopProfile', index);
      return result;
    };
    return { stop, [Symbol.asyncDispose]: async () => void (await stop()) };
  });
}

/** @param {any} previous */
function readCpuUsage(previous) {
  if (!previous) return { user: 0, system: 0 };
  validateObject(previous, 'prev');
  validateNumber(previous.user, 'prev.user', 0, Number.MAX_SAFE_INTEGER);
  validateNumber(previous.system, 'prev.system', 0, Number.MAX_SAFE_INTEGER);
  return previous;
}

module.exports = { answers, readCpuUsage, startRemoteProfile };
