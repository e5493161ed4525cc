// What sockets, servers and UDP sockets keep in `_handle`: the JavaScript face of a resource in Go.
// Methods return zero or a negative errno, and keep the names that packages call.
'use strict';

const { reportActiveResources } = require('internal/active_resources');
const {
  captureScope,
  destroyScope,
  enterScope,
  exitScope,
  getAsyncContext,
  setAsyncContext,
} = require('internal/async_scope');
const { errnos } = require('internal/errors/errno');
const { Queue } = require('internal/util/queue');

const ops = binding('net');

/** As in internal/binding/net/events.go. */
const Event = {
  DATA: 0,
  END: 1,
  WRITTEN: 2,
  SHUTDOWN: 3,
  CONNECTED: 4,
  CONNECTION: 5,
  CLOSED: 6,
  DATAGRAM: 7,
  LAYER: 8,
};

/** As loop.BindFlags. */
const BindFlags = { IPV6_ONLY: 1, REUSE_PORT: 2, REUSE_ADDRESS: 4 };

/** @typedef {{ address?: string, family?: string, port?: number }} Endpoint */

/**
 * Each handle is in a cell that is emptied when it closes, since a table that the map has outgrown keeps its entries.
 * @type {Map<number, { handle: Handle | null }>}
 */
const handles = new Map();
let dispatching = false;

/** @type {(id: number, event: number, first: any, second: any) => void} */
function dispatch(id, event, first, second) {
  const { handle } = handles.get(id);
  const { scope } = handle;
  enterScope(scope);
  handle.onEvent(event, first, second);
  exitScope(scope);
  if (event === Event.CLOSED) destroyScope(scope);
}

function startDispatching() {
  dispatching = true;
  // The dispatcher must not carry the context of whoever made the first handle.
  const context = getAsyncContext();
  setAsyncContext(undefined);
  ops.setDispatcher(dispatch);
  setAsyncContext(context);
  reportActiveResources(() => openHandles().map((handle) => handle.resourceName));
}

/** The handles that are referenced and not closed. */
function openHandles() {
  return Array.from(handles.values(), (cell) => cell.handle).filter(
    (handle) => handle.hasRef() && handle.resourceName !== undefined,
  );
}

/**
 * Stores an address from Go in `out`.
 * @param {[string, number] | number} found
 * @param {Endpoint} out
 */
function storeEndpoint(found, out) {
  if (typeof found === 'number') return found;
  out.address = found[0];
  out.family = found[0].includes(':') ? 'IPv6' : 'IPv4';
  out.port = found[1];
  return 0;
}

class Handle {
  /** The resource in Go, or zero once closed. */
  id;
  /**
   * The socket or server.
   * @type {any}
   */
  owner = null;
  /** @type {import('internal/async_scope').Scope | undefined} */
  scope;
  #key;
  #referenced = true;
  /** @type {Function | undefined} */
  #onClosed;
  /** @type {InstanceType<typeof Queue<{ ticket: number, callback: (status: number) => void }>> | undefined} */
  #writes;

  /**
   * @param {number} id
   * @param {string} asyncType
   */
  constructor(id, asyncType) {
    if (!dispatching) startDispatching();
    this.id = id;
    this.#key = id;
    this.scope = captureScope(asyncType, this);
    handles.set(id, { handle: this });
  }

  /**
   * The name in process.getActiveResourcesInfo().
   * @returns {string | undefined}
   */
  get resourceName() {
    return undefined;
  }

  get fd() {
    return this.id === 0 ? errnos.EBADF : ops.descriptorOf(this.id);
  }

  /** @param {number} fd which the handle then owns */
  open(fd) {
    return ops.open(this.id, fd);
  }

  getAsyncId() {
    return this.scope?.asyncId ?? 0;
  }

  ref() {
    this.#setRef(true);
  }

  unref() {
    this.#setRef(false);
  }

  hasRef() {
    return this.#referenced && this.id !== 0;
  }

  /** @param {boolean} referenced */
  #setRef(referenced) {
    if (this.id === 0 || referenced === this.#referenced) return;
    this.#referenced = referenced;
    ops.setRef(this.id, referenced);
  }

  /** @param {Endpoint} out */
  getsockname(out) {
    return this.id === 0 ? errnos.EBADF : storeEndpoint(ops.addressOf(this.id, false), out);
  }

  /** @param {Endpoint} out */
  getpeername(out) {
    return this.id === 0 ? errnos.EBADF : storeEndpoint(ops.addressOf(this.id, true), out);
  }

  /**
   * @param {string} name one that the binding knows
   * @param {number} value
   */
  setOption(name, value) {
    return this.id === 0 ? errnos.EBADF : ops.setOption(this.id, name, value);
  }

  /** @param {string} name */
  getOption(name) {
    return this.id === 0 ? errnos.EBADF : ops.getOption(this.id, name);
  }

  /**
   * Calls back with the status of a write that returned a ticket. Call it before the turn goes on.
   * @param {number} ticket
   * @param {(status: number) => void} callback
   */
  afterWrite(ticket, callback) {
    this.#writes ??= new Queue();
    this.#writes.push({ ticket, callback });
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (this.id === 0) return;
    this.#onClosed = callback;
    this.release();
    this.id = 0;
  }

  /** Closes the resource in Go. */
  release() {}

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, status, ticket) {
    if (event === Event.WRITTEN) {
      while (this.#writes?.peek()?.ticket <= ticket) this.#writes.shift().callback(status);
    } else if (event === Event.CLOSED) {
      handles.get(this.#key).handle = null;
      handles.delete(this.#key);
      if (typeof this.#onClosed === 'function') this.#onClosed();
    }
  }
}

module.exports = { BindFlags, Event, Handle, openHandles, storeEndpoint };
