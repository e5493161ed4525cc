// cluster.Worker: what the primary and the worker itself both know of a worker.
'use strict';

const EventEmitter = require('events');

/**
 * @this {any}
 * @param {{ id?: number, state?: string, process?: any }} [options]
 */
function Worker(options) {
  if (!(this instanceof Worker)) return new /** @type {any} */ (Worker)(options);
  EventEmitter.call(this);
  const { id, state, process: own } = Object(options);
  Object.assign(
    this,
    { exitedAfterDisconnect: undefined, state: state || 'none', id: id | 0 },
    own && { process: own },
  );
  for (const name of ['error', 'message']) {
    own?.on(name, (/** @type {unknown[]} */ ...args) => /** @type {any} */ (this).emit(name, ...args));
  }
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {string} [signal] */
  kill(signal) {
    this.destroy(signal);
  },

  /** @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  },

  isDead() {
    return typeof this.process.exitCode === 'number' || typeof this.process.signalCode === 'string';
  },

  isConnected() {
    return this.process.connected;
  },
};

Object.setPrototypeOf(Worker, EventEmitter);
Object.assign(Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype), methods);

module.exports = { Worker: /** @type {any} */ (Worker) };
