// Lets a server count, and wait for, the connections that it sent to another process.
'use strict';

const EventEmitter = require('events');
const { ERR_CHILD_CLOSED_BEFORE_REPLY } = require('internal/child_process/errors');

/**
 * For each end of a channel, its accounts by role and by the server's key.
 * @type {WeakMap<object, Map<string, any>>}
 */
const accounts = new WeakMap();

/**
 * @template T
 * @param {object} target
 * @param {string} name
 * @param {() => T} open
 * @returns {T}
 */
function accountOf(target, name, open) {
  if (!accounts.has(target)) accounts.set(target, new Map());
  const byName = accounts.get(target);
  if (!byName.has(name)) byName.set(name, open());
  return byName.get(name);
}

/** The sender's side, as net.Server#_setupWorker wants it. */
class Lender extends EventEmitter {
  #target;
  #key;

  /**
   * @param {any} target
   * @param {string} key
   */
  constructor(target, key) {
    super();
    this.#target = target;
    this.#key = key;
    target.once('exit', () => this.emit('exit'));
  }

  /** @type {(question: string, answer: string, callback: (error: Error | null, count?: number) => void) => void} */
  #ask(question, answer, callback) {
    const target = this.#target;
    const settle = (/** @type {Error | null} */ error, /** @type {number} */ count = undefined) => {
      target.off('disconnect', onClosed).off('internalMessage', onMessage);
      callback(error, count);
    };
    const onClosed = () => settle(ERR_CHILD_CLOSED_BEFORE_REPLY());
    const onMessage = (/** @type {any} */ { cmd, key, count }) =>
      cmd === answer && key === this.#key && settle(null, count);
    if (!target.connected) return onClosed();
    target.once('disconnect', onClosed).on('internalMessage', onMessage);
    target.send({ cmd: question, key: this.#key }, undefined, { swallowErrors: true });
  }

  /** @param {(error: Error | null, count?: number) => void} callback */
  getConnections(callback) {
    this.#ask('NODE_SOCKET_GET_COUNT', 'NODE_SOCKET_COUNT', callback);
  }

  /** @param {(error: Error | null) => void} callback runs once all the connections have closed */
  close(callback) {
    this.#ask('NODE_SOCKET_NOTIFY_CLOSE', 'NODE_SOCKET_ALL_CLOSED', callback);
  }
}

/** The receiver's side. */
class Borrower {
  #open = 0;
  #isAwaited = false;
  #reply;

  /**
   * @param {any} target
   * @param {string} key
   */
  constructor(target, key) {
    this.#reply = (/** @type {object} */ fields) => target.send({ ...fields, key }, () => {});
    target.on('internalMessage', (/** @type {any} */ message) => {
      if (message.key !== key) return;
      if (message.cmd === 'NODE_SOCKET_GET_COUNT') this.#reply({ cmd: 'NODE_SOCKET_COUNT', count: this.#open });
      this.#isAwaited ||= message.cmd === 'NODE_SOCKET_NOTIFY_CLOSE';
      this.#reportIfEmpty();
    });
  }

  #reportIfEmpty() {
    if (!this.#isAwaited || this.#open > 0) return;
    this.#isAwaited = false;
    this.#reply({ cmd: 'NODE_SOCKET_ALL_CLOSED' });
  }

  /** @param {any} socket */
  add(socket) {
    this.#open++;
    socket.once('close', () => {
      this.#open--;
      this.#reportIfEmpty();
    });
  }
}

/** @type {(target: any, server: any, key: string) => void} */
function noteLent(target, server, key) {
  const lender = accountOf(target, `lent ${key}`, () => new Lender(target, key));
  if (!server._workers.includes(lender)) server._setupWorker(lender);
}

/** @type {(target: any, socket: any, key: string) => void} */
function noteBorrowed(target, socket, key) {
  accountOf(target, `borrowed ${key}`, () => new Borrower(target, key)).add(socket);
}

module.exports = { noteBorrowed, noteLent };
