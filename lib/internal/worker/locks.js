// The Web Locks API, across a main thread and its workers.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS } = require('internal/errors');
const { dispose } = require('internal/resources');
const { validateAbortSignal, validateFunction, validateOneOf } = require('internal/validators');
const { DOMException } = require('internal/web/dom_exception');
const { defineInterface } = require('internal/web/interface');
const { identity } = require('internal/worker/identity');

const ops = binding('worker');
const kInternal = Symbol('internal');

/** @param {boolean} shared */
const modeOf = (shared) => (shared ? 'shared' : 'exclusive');

class Lock {
  #name;
  #mode;

  /**
   * @param {symbol} key
   * @param {string} name
   * @param {string} mode
   */
  constructor(key, name, mode) {
    if (key !== kInternal) throw ERR_ILLEGAL_CONSTRUCTOR();
    this.#name = name;
    this.#mode = mode;
  }

  get name() {
    return this.#name;
  }

  get mode() {
    return this.#mode;
  }
}
defineInterface(Lock);

/** @type {(name: string, options: any) => string | undefined} */
function findConflict(name, { mode, ifAvailable, steal, signal }) {
  if (name.startsWith('-')) return "Lock name may not start with hyphen '-'";
  if (steal && ifAvailable) return "The 'steal' and 'ifAvailable' options cannot be used together";
  if (steal && mode !== 'exclusive') return "The 'steal' option may only be used with 'exclusive' locks";
  if (signal && (steal || ifAvailable)) return "The 'signal' option cannot be used with 'steal' or 'ifAvailable'";
}

const ownClientID = () => `node-${process.pid}-${identity.threadId}`;

/** @type {(name: string, options: any, callback: Function) => Promise<unknown>} */
function acquire(name, { mode, ifAvailable, steal, signal }, callback) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const request = {
    name,
    clientID: ownClientID(),
    shared: mode === 'shared',
    ifAvailable: !!ifAvailable,
    steal: !!steal,
  };
  const withdraw = () => {
    dispose(id);
    reject(signal.reason);
  };
  const lose = () => reject(new DOMException('The operation was aborted', 'AbortError'));
  const release = () => {
    if (ops.lockWasStolen(id)) lose();
    dispose(id);
  };
  const id = ops.requestLock(request, (/** @type {string} */ event) => {
    if (event === 'stolen') return lose();
    signal?.removeEventListener('abort', withdraw);
    Promise.try(() => callback(new Lock(kInternal, name, mode)))
      .finally(release)
      .then(resolve, reject);
  });
  if (id === null) return Promise.resolve(null).then(() => callback(null));
  signal?.addEventListener('abort', withdraw, { once: true });
  return promise;
}

class LockManager {
  /** @param {symbol} key */
  constructor(key) {
    if (key !== kInternal) throw ERR_ILLEGAL_CONSTRUCTOR();
  }

  /** @type {(name: string, options: any, callback?: Function) => Promise<unknown>} */
  async request(name, options, callback = undefined) {
    if (this !== locks) throw ERR_INVALID_THIS('LockManager');
    const [given, work] = callback === undefined ? [{}, options] : [options, callback];
    validateFunction(work, 'callback');
    const { mode = 'exclusive', ifAvailable, steal, signal } = given ?? {};
    validateOneOf(mode, 'mode', ['exclusive', 'shared']);
    validateAbortSignal(signal, 'options.signal');
    const checked = { mode, ifAvailable, steal, signal };
    const conflict = findConflict(`${name}`, checked);
    if (conflict !== undefined) throw new DOMException(conflict, 'NotSupportedError');
    signal?.throwIfAborted();
    return acquire(`${name}`, checked, work);
  }

  async query() {
    if (this !== locks) throw ERR_INVALID_THIS('LockManager');
    const state = { held: [], pending: [] };
    // This thread's own come first.
    const rank = (/** @type {any} */ lock) => Number(lock.clientId !== ownClientID());
    for (const { name, shared, held, clientId } of ops.queryLocks().sort((a, b) => rank(a) - rank(b))) {
      state[held ? 'held' : 'pending'].push({ name, mode: modeOf(shared), clientId });
    }
    return state;
  }
}
defineInterface(LockManager);

const locks = new LockManager(kInternal);

module.exports = { locks };
