// node:events. The emitter is here; its promise and iterator helpers load on first use.
'use strict';

const { defineError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { kCapture, original } = require('internal/events/plain');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { validateBoolean, validateFunction, validateNumber } = require('internal/validators');

/** @typedef {string | symbol} EventName */
/** @typedef {Function & { listener?: Function }} Listener a once() wrapper has the function that it wraps */

const ERR_UNHANDLED_ERROR = defineError('ERR_UNHANDLED_ERROR', Error, (detail) => `Unhandled error. (${detail})`);

const { apply } = Reflect;
const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');

let defaultMaxListeners = 10;

/**
 * `_events` maps each name to a listener or to an array of them. An array is only ever appended to or
 * replaced, so that emit can walk it without a copy.
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
EventEmitter.init = function init(options) {
  const events = this._events;
  if (events === undefined || isInherited(this, events)) resetListeners(this);
  this._maxListeners ||= undefined;
  if (options?.captureRejections) validateBoolean(options.captureRejections, 'options.captureRejections');
  this[kCapture] = options?.captureRejections || emitterPrototype[kCapture];
};

/** @type {any} */
const emitterPrototype = EventEmitter.prototype;
Object.assign(emitterPrototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined });
Object.defineProperty(emitterPrototype, kCapture, { value: false, writable: true });

/** @type {(emitter: object, events: object) => boolean} the first test is much the cheaper */
const isInherited = (emitter, events) =>
  !Object.hasOwn(emitter, '_events') && events === Object.getPrototypeOf(emitter)._events;

/** @param {any} emitter */
function resetListeners(emitter) {
  emitter._events = { __proto__: null };
  emitter._eventsCount = 0;
}

/** @param {Listener} listener */
const unwrap = (listener) => listener.listener ?? listener;

/**
 * @param {any} emitter
 * @param {EventName} name
 * @returns {Listener[]} not to be changed
 */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry;
}

/**
 * @param {any} emitter
 * @param {EventName} name
 * @param {Listener} listener
 * @param {boolean} first
 */
function attach(emitter, name, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events === undefined) resetListeners(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', name, unwrap(listener));

  const events = emitter._events;
  let entry = events[name];
  if (entry === undefined) {
    events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === 'function') entry = first ? [listener, entry] : [entry, listener];
  else if (first) entry = keepWarned(entry, [listener, ...entry]);
  else entry[entry.length] = listener;
  events[name] = entry;

  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (entry.length > limit && limit > 0 && !entry.warned) {
    entry.warned = true;
    require('internal/events/warnings').warnOfEmitterLeak(emitter, name, entry.length, limit);
  }
  return emitter;
}

/**
 * @param {any} old
 * @param {any} replacement
 */
function keepWarned(old, replacement) {
  if (old.warned) replacement.warned = true;
  return replacement;
}

/**
 * @param {any} emitter
 * @param {EventName} name
 */
function forget(emitter, name) {
  emitter._eventsCount--;
  // A hot class declares its events ahead, as undefined in a table with a prototype, and keeps that shape.
  if (Object.getPrototypeOf(emitter._events) === null) delete emitter._events[name];
  else emitter._events[name] = undefined;
}

/**
 * @param {any} emitter
 * @param {EventName} name
 * @param {Listener} listener
 * @returns {Listener}
 */
function wrapOnce(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let spent = false;
  function onceWrapper() {
    if (spent) return undefined;
    spent = true;
    emitter.removeListener(name, onceWrapper);
    return apply(listener, emitter, arguments);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

/**
 * @param {any} emitter
 * @param {unknown} problem
 */
function unhandledError(emitter, problem) {
  if (problem instanceof Error) {
    require('internal/tasks/uncaught').noteEmitted(problem, emitter, emitterPrototype.emit);
    return problem;
  }
  let detail = problem;
  try {
    detail = require('internal/util/inspect').inspect(problem);
  } catch {
    // A broken custom inspector must not hide the error.
  }
  return Object.assign(ERR_UNHANDLED_ERROR(detail), { context: problem });
}

/**
 * Reports the rejection of a promise that a listener returned.
 * @param {any} emitter
 * @param {any} result
 * @param {EventName} name
 * @param {unknown[]} args
 */
function captureRejection(emitter, result, name, ...args) {
  const report = (/** @type {unknown} */ error) => {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](error, name, ...args);
      return;
    }
    // An 'error' listener that rejects must not start a cycle.
    const capturing = emitter[kCapture];
    emitter[kCapture] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[kCapture] = capturing;
    }
  };
  try {
    const { then } = result;
    if (typeof then === 'function') then.call(result, undefined, (error) => process.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** @type {(name: EventName, ...args: any[]) => boolean} */
EventEmitter.prototype.emit = function emit(name, ...args) {
  const events = /** @type {any} */ (this)._events;
  if (name === 'error') {
    if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    if (events?.error === undefined) throw unhandledError(this, args[0]);
  }
  const entry = events?.[name];
  if (entry === undefined) return false;
  if (typeof entry === 'function') {
    const result = apply(entry, this, args);
    if (result !== undefined && result !== null && this[kCapture]) captureRejection(this, result, name, ...args);
    return true;
  }
  for (let i = 0, count = entry.length; i < count; i++) {
    const result = apply(entry[i], this, args);
    if (result !== undefined && result !== null && this[kCapture]) captureRejection(this, result, name, ...args);
  }
  return true;
};
original.emit = EventEmitter.prototype.emit;

/** @type {(name: EventName, listener: Listener) => any} */
EventEmitter.prototype.addListener = function addListener(name, listener) {
  return attach(this, name, listener, false);
};
EventEmitter.prototype.on = EventEmitter.prototype.addListener;

/** @type {(name: EventName, listener: Listener) => any} */
EventEmitter.prototype.prependListener = function prependListener(name, listener) {
  return attach(this, name, listener, true);
};

/** @type {(name: EventName, listener: Listener) => any} */
EventEmitter.prototype.once = function once(name, listener) {
  this.on(name, wrapOnce(this, name, listener));
  return this;
};

/** @type {(name: EventName, listener: Listener) => any} */
EventEmitter.prototype.prependOnceListener = function prependOnceListener(name, listener) {
  this.prependListener(name, wrapOnce(this, name, listener));
  return this;
};

/** @type {(name: EventName, listener: Listener) => any} */
EventEmitter.prototype.removeListener = function removeListener(name, listener) {
  validateFunction(listener, 'listener');
  const events = /** @type {any} */ (this)._events;
  const entry = events?.[name];
  if (entry === undefined) return this;
  let removed = entry;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return this;
    forget(this, name);
  } else {
    let at = entry.length - 1;
    while (at >= 0 && entry[at] !== listener && entry[at].listener !== listener) at--;
    if (at < 0) return this;
    removed = entry[at];
    events[name] = entry.length === 2 ? entry[1 - at] : keepWarned(entry, entry.toSpliced(at, 1));
  }
  if (events.removeListener !== undefined) this.emit('removeListener', name, unwrap(removed));
  return this;
};
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/** @type {(name?: EventName) => any} */
EventEmitter.prototype.removeAllListeners = function removeAllListeners(name) {
  const events = /** @type {any} */ (this)._events;
  if (events === undefined) return this;
  const announced = events.removeListener !== undefined;
  if (arguments.length === 0) {
    if (announced) {
      const others = Reflect.ownKeys(events).filter((key) => key !== 'removeListener');
      for (const key of [...others, 'removeListener']) this.removeAllListeners(key);
    }
    resetListeners(this);
  } else if (announced) {
    for (const listener of listenersOf(this, name).toReversed()) this.removeListener(name, listener);
  } else if (events[name] !== undefined) {
    forget(this, name);
  }
  return this;
};

/** @type {(name: EventName) => Function[]} */
EventEmitter.prototype.listeners = function listeners(name) {
  return listenersOf(this, name).map(unwrap);
};

/** @type {(name: EventName) => Function[]} */
EventEmitter.prototype.rawListeners = function rawListeners(name) {
  return listenersOf(this, name).slice();
};

/** @type {(name: EventName, listener?: Function) => number} */
EventEmitter.prototype.listenerCount = function listenerCount(name, listener) {
  if (listener !== undefined && listener !== null) {
    return listenersOf(this, name).filter((each) => each === listener || each.listener === listener).length;
  }
  const entry = /** @type {any} */ (this)._events?.[name];
  if (entry === undefined) return 0;
  return typeof entry === 'function' ? 1 : entry.length;
};

/** @type {() => EventName[]} */
EventEmitter.prototype.eventNames = function eventNames() {
  const events = /** @type {any} */ (this)._events;
  return events === undefined ? [] : Reflect.ownKeys(events).filter((name) => events[name] !== undefined);
};

/** @type {(limit: number) => any} */
EventEmitter.prototype.setMaxListeners = function setMaxListeners(limit) {
  validateNumber(limit, 'setMaxListeners', 0);
  /** @type {any} */ (this)._maxListeners = limit;
  return this;
};

/** @type {() => number} */
EventEmitter.prototype.getMaxListeners = function getMaxListeners() {
  return /** @type {any} */ (this)._maxListeners ?? defaultMaxListeners;
};

/**
 * Calls whichever fits the target, for the helpers that take an emitter or an EventTarget.
 * @param {any} target
 * @param {string} method that an emitter has
 * @param {() => any} onEmitter
 * @param {(table: any) => any} onTarget gets the EventTarget's listener table
 * @param {string} [argument]
 */
function eitherKind(target, method, onEmitter, onTarget, argument = 'emitter') {
  const { isEventTarget, listenerTableOf } = require('internal/web/event_target');
  if (typeof target?.[method] === 'function') return onEmitter();
  if (isEventTarget(target)) return onTarget(listenerTableOf(target));
  throw ERR_INVALID_ARG_TYPE(argument, ['EventEmitter', 'EventTarget'], target);
}

/** @type {(target: any, name: EventName) => Function[]} */
EventEmitter.getEventListeners = function getEventListeners(target, name) {
  return eitherKind(
    target,
    'listeners',
    () => target.listeners(name),
    (table) => table.callbacks(name),
  );
};

/** @type {(target: any, name: EventName) => number} */
EventEmitter.listenerCount = function listenerCount(target, name) {
  if (typeof target?.listenerCount === 'function') return target.listenerCount(name);
  return EventEmitter.getEventListeners(target, name).length;
};

/** @type {(target: any) => number} */
EventEmitter.getMaxListeners = function getMaxListeners(target) {
  return eitherKind(
    target,
    'getMaxListeners',
    () => target.getMaxListeners(),
    (table) => table.limit,
  );
};

/** @type {(limit?: number, ...targets: any[]) => void} */
EventEmitter.setMaxListeners = function setMaxListeners(limit = defaultMaxListeners, ...targets) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (targets.length === 0) defaultMaxListeners = limit;
  for (const target of targets) {
    eitherKind(
      target,
      'setMaxListeners',
      () => target.setMaxListeners(limit),
      (table) => table.setLimit(limit),
      'eventTargets',
    );
  }
};

EventEmitter.EventEmitter = EventEmitter;
EventEmitter.usingDomains = false;
EventEmitter.errorMonitor = errorMonitor;
EventEmitter.captureRejectionSymbol = captureRejectionSymbol;

Object.defineProperty(EventEmitter, 'captureRejections', {
  enumerable: true,
  get: () => emitterPrototype[kCapture],
  set(/** @type {boolean} */ value) {
    validateBoolean(value, 'EventEmitter.captureRejections');
    emitterPrototype[kCapture] = value;
  },
});
Object.defineProperty(EventEmitter, 'defaultMaxListeners', {
  enumerable: true,
  get: () => defaultMaxListeners,
  set(/** @type {number} */ limit) {
    validateNumber(limit, 'defaultMaxListeners', 0);
    defaultMaxListeners = limit;
  },
});
defineLazyExports(EventEmitter, 'internal/events/awaiting', ['once', 'on']);
defineLazyExports(EventEmitter, 'internal/events/abort_listener', ['addAbortListener']);
defineLazy(EventEmitter, 'EventEmitterAsyncResource', () => require('internal/events/async_resource'));

/** @type {typeof EventEmitter & Record<string, any>} */
module.exports = EventEmitter;
