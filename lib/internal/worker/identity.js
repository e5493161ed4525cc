// Which thread this is, and what it was given. A worker fills it in before its program starts.
'use strict';

const identity = {
  isMainThread: true,
  threadId: 0,
  threadName: '',
  resourceLimits: {},
  /** @type {unknown} */
  workerData: null,
  /** @type {import('internal/worker/endpoint').Endpoint | null} */
  publicEndpoint: null,
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
};

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** @type {(key: unknown, value?: unknown) => void} */
function setEnvironmentData(key, value) {
  if (value === undefined) identity.environmentData.delete(key);
  else identity.environmentData.set(key, value);
}

/** @param {unknown} key */
function getEnvironmentData(key) {
  return identity.environmentData.get(key);
}

module.exports = { SHARE_ENV, getEnvironmentData, identity, setEnvironmentData };
