// One end of a channel between threads, without the events of a MessagePort.
'use strict';

const { reportActiveResources } = require('internal/active_resources');
const { captureScope, destroyScope, enterScope, exitScope } = require('internal/async_scope');
const { runTicks } = require('internal/tasks/ticks');
const { Cargo, kEndpoint, pack, unpack } = require('internal/worker/parcel');

const ops = binding('worker');

// An endpoint that is refilled as fast as it is read gives way to the rest of the loop after this many.
const LEAST_BATCH = 1000;

/** @type {Map<number, Endpoint>} */
const byId = new Map();

/** How many endpoints have been closed and have yet to report it. */
let closing = 0;

const ignore = () => {};

class Endpoint {
  open = true;
  /** Whether its close has been reported. */
  gone = false;
  referenced = false;
  #receiving = false;
  #peerGone = false;
  #delivering = false;
  /** A listener closed it, and the messages that had already come are still delivered. */
  #closeAfterDelivery = false;
  #isReleased = false;
  #scope;

  /** @type {(value: any, endpoints?: Endpoint[]) => void} */
  onMessage = ignore;
  /** @type {(error: unknown) => void} */
  onMessageError = ignore;
  onClose = ignore;
  /**
   * The MessagePort that stands for it, if any.
   * @type {any}
   */
  port;
  /** @type {import('internal/worker/parcel').Realm | undefined} */
  realm;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    byId.set(id, this);
  }

  /**
   * Tells async_hooks of the object that stands for it. Its listeners run in the current context.
   * @param {object} resource
   */
  announce(resource) {
    this.#scope = captureScope('MESSAGEPORT', resource);
  }

  get [kEndpoint]() {
    return this;
  }

  /**
   * A closed endpoint still checks the value and uses up what is transferred.
   * @param {unknown} value
   * @param {any[]} [transfer]
   */
  send(value, transfer) {
    const cargo = transfer === undefined || transfer.length === 0 ? undefined : new Cargo().add(transfer, this);
    const parcel = pack(value, cargo);
    if (cargo === undefined && this.open) return ops.portPost(this.id, parcel);
    const ids = surrender(cargo);
    if (!this.open) ops.discard(parcel, ids);
    else if (ids.length === 0) ops.portPost(this.id, parcel);
    else if (ops.portPostWithPorts(this.id, parcel, ids)) {
      process.emitWarning('The target port was posted to itself, and the communication channel was lost');
    }
  }

  /** @param {boolean} receiving */
  setReceiving(receiving) {
    if (receiving && !this.#receiving && this.open) ops.portCheck(this.id);
    this.#receiving = receiving;
  }

  /** @param {boolean} referenced */
  setRef(referenced) {
    if (referenced !== this.referenced && this.open) ops.portSetRef(this.id, referenced);
    this.referenced = referenced;
  }

  hasRef() {
    return !this.gone && this.referenced;
  }

  close() {
    if (!this.open) return;
    this.open = false;
    this.#closeAfterDelivery = this.#delivering;
    if (!this.#delivering) this.#release();
  }

  #release() {
    this.#isReleased = true;
    closing++;
    ops.portClose(this.id);
  }

  /** Returns a new endpoint with this one's messages and peer, and leaves this one detached. */
  handOver() {
    this.setRef(false);
    this.open = false;
    this.gone = true;
    destroyScope(this.#scope);
    return new Endpoint(this.id);
  }

  /**
   * Takes a message without waiting.
   * @returns {{ message: any, endpoints?: Endpoint[] } | undefined}
   */
  receive() {
    const taken = this.open ? ops.portTake(this.id) : undefined;
    if (this.#peerGone && this.open) ops.portCheck(this.id);
    return taken === undefined ? undefined : open(taken, this.realm);
  }

  /** Passes one message to its listener, and reports whether there was one. */
  deliverOne() {
    const taken = this.open || this.#closeAfterDelivery ? ops.portTake(this.id) : undefined;
    if (taken === undefined) return false;
    enterScope(this.#scope);
    let opened;
    try {
      opened = open(taken, this.realm);
    } catch (error) {
      this.onMessageError(error);
    }
    if (opened !== undefined) this.onMessage(opened.message, opened.endpoints);
    exitScope(this.#scope);
    return true;
  }

  /** @type {(waiting: number, peerGone: boolean) => void} */
  onReadable(waiting, peerGone) {
    // A peer in this thread reports its own close first, which takes one turn.
    const awaitsPeer = peerGone && !this.#peerGone && closing > 0;
    this.#peerGone = peerGone;
    let isEmpty = waiting === 0;
    this.#delivering = true;
    for (let budget = Math.max(waiting, LEAST_BATCH); this.#receiving && !isEmpty && budget > 0; budget--) {
      isEmpty = !this.deliverOne();
      if (!isEmpty) runTicks();
    }
    this.#delivering = false;
    if (this.#closeAfterDelivery) this.#release();
    else if (isEmpty && peerGone && !(awaitsPeer && this.referenced)) this.close();
    else if ((isEmpty ? peerGone : this.#receiving) && this.open) ops.portCheck(this.id);
    this.#closeAfterDelivery = false;
  }

  onClosed() {
    byId.delete(this.id);
    if (this.#isReleased) closing--;
    this.gone = true;
    enterScope(this.#scope);
    this.onClose();
    exitScope(this.#scope);
    destroyScope(this.#scope);
  }
}

/**
 * Gives up a cargo's endpoints, whose ids the next op must take.
 * @param {{ endpoints: Endpoint[] } | undefined} cargo
 */
function surrender(cargo) {
  return (cargo?.endpoints ?? []).map((endpoint) => {
    endpoint.open = false;
    return endpoint.id;
  });
}

/**
 * @param {number | number[]} taken a parcel, or a parcel and the ids of its endpoints
 * @param {Endpoint['realm']} [realm]
 */
function open(taken, realm) {
  if (typeof taken === 'number') return { message: unpack(taken, undefined, realm), endpoints: undefined };
  const endpoints = taken.slice(1).map((id) => new Endpoint(id));
  return { message: unpack(taken[0], endpoints, realm), endpoints };
}

const newChannel = () => ops.channel().map((id) => new Endpoint(id));

/**
 * Gives a descriptor to an endpoint, which closes it unless it arrives and is unloaded.
 * @param {number} fd
 */
const carry = (fd) => new Endpoint(ops.carry(fd));

/** @param {any} carrier */
function unload(carrier) {
  const endpoint = carrier[kEndpoint];
  const fd = ops.portUnload(endpoint.id);
  endpoint.close();
  return fd;
}

ops.listen(
  (/** @type {number} */ id, /** @type {number} */ waiting, /** @type {boolean} */ peerGone) =>
    byId.get(id)?.onReadable(waiting, peerGone),
  (/** @type {number} */ id) => byId.get(id)?.onClosed(),
);

reportActiveResources(() => [...byId.values()].filter((each) => each.hasRef()).map(() => 'MessagePort'));

module.exports = { Endpoint, carry, unload, newChannel, open, surrender };
