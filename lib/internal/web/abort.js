// AbortController and AbortSignal.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_ARG_TYPE, ERR_INVALID_THIS } = require('internal/errors');
const { setUnrefTimeout } = require('internal/timers/timeout');
const { validateUint32 } = require('internal/validators');
const { kTransfer } = require('internal/web/cloning');
const { DOMException } = require('internal/web/dom_exception');
const { Event, kTrusted } = require('internal/web/event');
const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const { defineInterface, inspectAs, kInspect, unproxied } = require('internal/web/interface');
const { kListenersChanged, kUnlimited } = require('internal/web/listener_table');

const kCreate = Symbol('create');

/**
 * A timer or a source holds its signal weakly, so that an unused one is freed. Those that can still
 * abort and have someone to tell are kept here.
 * @type {Set<AbortSignal>}
 */
const awaited = new Set();

/** Runs a function that frees what was waiting to abort a collected signal. */
const collected = new FinalizationRegistry((/** @type {() => void} */ cleanUp) => cleanUp());

const defaultReason = () => new DOMException('This operation was aborted', 'AbortError');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;
/** @type {(value: any) => boolean} */
let isSignal;

/**
 * @param {unknown} receiver
 * @returns {AbortSignal}
 */
function signalOf(receiver) {
  const signal = isSignal(receiver) ? receiver : unproxied(receiver);
  if (!isSignal(signal)) throw ERR_INVALID_THIS('AbortSignal');
  return signal;
}

/**
 * @param {WeakRef<AbortSignal>} signal
 * @param {number} delay
 */
function abortAfter(signal, delay) {
  const timeout = setUnrefTimeout(() => {
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    if (signal.deref()) abort(signal.deref(), reason);
  }, delay);
  collected.register(signal.deref(), () => timeout.close());
}

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  #isTimeout = false;
  /** @type {WeakRef<AbortSignal> | undefined} */
  #weak;
  /**
   * For a signal from any(): the signals that it follows, none of which is from any().
   * @type {Set<WeakRef<AbortSignal>> | undefined}
   */
  #sources;
  /** @type {Set<WeakRef<AbortSignal>> | undefined} */
  #followers;
  /**
   * The timeouts among the sources, which nothing else may hold.
   * @type {AbortSignal[] | undefined}
   */
  #timeouts;

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== kCreate) throw ERR_ILLEGAL_CONSTRUCTOR();
    super();
  }

  static {
    isSignal = (value) => Object(value) === value && #aborted in value;
    abort = (signal, reason) => {
      if (signal.#aborted) return;
      const affected = [signal];
      for (const weak of signal.#followers ?? []) {
        const follower = weak.deref();
        if (follower !== undefined && !follower.#aborted) affected.push(follower);
      }
      // All of them read as aborted before the first listener runs.
      for (const each of affected) each.#markAborted(reason);
      for (const each of affected) each.dispatchEvent(new Event('abort', { [kTrusted]: true }));
    };
  }

  get #self() {
    this.#weak ??= new WeakRef(this);
    return this.#weak;
  }

  /** @param {unknown} reason */
  #markAborted(reason) {
    this.#aborted = true;
    this.#reason = reason;
    awaited.delete(this);
    if (this.#sources !== undefined) AbortSignal.#leave(this.#self, this.#sources);
    this.#sources = this.#followers = this.#timeouts = undefined;
  }

  /** @param {AbortSignal} source */
  #follow(source) {
    this.#sources.add(source.#self);
    if (source.#isTimeout) this.#timeouts.push(source);
    if (source.#followers === undefined) {
      source.#followers = new Set();
      collected.register(source, AbortSignal.#abandon.bind(undefined, source.#self, source.#followers));
    }
    source.#followers.add(this.#self);
  }

  /** @type {(source: WeakRef<AbortSignal>, followers: Set<WeakRef<AbortSignal>>) => void} */
  static #abandon(source, followers) {
    for (const weak of followers) {
      const follower = weak.deref();
      if (follower === undefined) continue;
      if (follower.#sources?.delete(source) && follower.#sources.size === 0) awaited.delete(follower);
    }
  }

  /** @type {(follower: WeakRef<AbortSignal>, sources: Set<WeakRef<AbortSignal>>) => void} */
  static #leave(follower, sources) {
    for (const weak of sources) {
      const source = weak.deref();
      if (source !== undefined) source.#followers?.delete(follower);
    }
  }

  /** @type {(type: string, count: number) => void} */
  [kListenersChanged](type, count) {
    if (type !== 'abort' || this.#aborted) return;
    if (count > 0 && (this.#isTimeout || this.#sources?.size > 0)) awaited.add(this);
    else if (awaited.size > 0) awaited.delete(this);
  }

  get aborted() {
    return signalOf(this).#aborted;
  }

  get reason() {
    return signalOf(this).#reason;
  }

  throwIfAborted() {
    const signal = signalOf(this);
    if (signal.#aborted) throw signal.#reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(kCreate);
    signal.#markAborted(reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(kCreate);
    signal.#isTimeout = true;
    abortAfter(signal.#self, delay);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    if (Object(signals) !== signals || !signals[Symbol.iterator])
      throw ERR_INVALID_ARG_TYPE('signals', 'Array', signals);
    const given = [...signals];
    const wrong = given.findIndex((each) => !isSignal(each));
    if (wrong >= 0) throw ERR_INVALID_ARG_TYPE(`signals[${wrong}]`, 'AbortSignal', given[wrong]);

    const signal = new AbortSignal(kCreate);
    const done = given.find((each) => each.#aborted);
    if (done !== undefined) {
      signal.#markAborted(done.#reason);
      return signal;
    }
    signal.#sources = new Set();
    signal.#timeouts = [];
    for (const each of given) {
      for (const source of each.#sources ?? [each.#self]) if (source.deref()) signal.#follow(source.deref());
    }
    collected.register(signal, AbortSignal.#leave.bind(undefined, signal.#self, signal.#sources));
    return signal;
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    return depth < 0 ? '[AbortSignal]' : inspectAs(this.constructor.name, { aborted: this.aborted }, depth, options);
  }
}
defineEventHandler(AbortSignal.prototype, 'abort');
defineInterface(AbortSignal);
Object.defineProperty(AbortSignal.prototype, kUnlimited, { value: true });

class AbortController {
  /** @type {AbortSignal | undefined} */
  #signal;

  get signal() {
    this.#signal ??= new AbortSignal(kCreate);
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = defaultReason()) {
    this.#signal ??= new AbortSignal(kCreate);
    abort(this.#signal, reason);
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    return inspectAs(this.constructor.name, { signal: this.signal }, depth, options);
  }
}
defineInterface(AbortController);

/** @this {AbortSignal} */
function transferSignal() {
  const packed = { module: 'internal/web/abort', revive: 'reviveSignal' };
  if (this.aborted) return { ...packed, data: { reason: this.reason } };
  const { port1, port2 } = new (require('worker_threads').MessageChannel)();
  port1.unref();
  this.addEventListener('abort', () => {
    port1.postMessage(this.reason);
    port1.close();
  });
  return { ...packed, data: { port: port2 }, transfer: [port2] };
}

/** @param {{ reason?: unknown, port?: any }} data */
function reviveSignal({ reason, port }) {
  if (port === undefined) return AbortSignal.abort(reason);
  const signal = new AbortSignal(kCreate);
  port.once('message', (/** @type {unknown} */ sent) => abort(signal, sent));
  port.unref();
  return signal;
}

/** @param {AbortSignal} signal */
function transferableAbortSignal(signal) {
  if (!isSignal(signal)) throw ERR_INVALID_ARG_TYPE('signal', 'AbortSignal', signal);
  return Object.defineProperty(signal, kTransfer, { value: transferSignal });
}

function transferableAbortController() {
  const controller = new AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

module.exports = { AbortController, AbortSignal, reviveSignal, transferableAbortController, transferableAbortSignal };
