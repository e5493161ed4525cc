// node:domain. A domain catches the errors of the callbacks and emitters that were made while it was active.
'use strict';

const { createHook, executionAsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { isObject } = require('internal/validators');

/**
 * The domains that have been entered, innermost last.
 * @type {Domain[]}
 */
const stack = [];

/** @type {(holder: any, domain: Domain | null) => void} */
function setDomain(holder, domain) {
  Reflect.defineProperty(holder, 'domain', { value: domain, configurable: true, writable: true, enumerable: false });
}

/** @param {Domain | null | undefined} domain */
function activate(domain) {
  exports.active = process.domain = domain;
}

/** @param {Domain} domain */
const catchesErrors = (domain) => domain.listenerCount('error') > 0;

// An uncaught error ends every callback that was running, and so leaves their domains.
function leaveAll() {
  stack.length = 0;
  activate(null);
}

/**
 * Offers an uncaught error to the active domain, then what its handlers throw to the next.
 * @param {any} error
 * @returns {boolean} whether it was handled
 */
function capture(error) {
  const domain = process.domain;
  if (!domain || !stack.some(catchesErrors)) {
    leaveAll();
    return false;
  }
  if (isObject(error)) {
    setDomain(error, domain);
    error.domainThrown = true;
  }
  while (exports.active === domain && stack.length > 0) domain.exit();
  let handled;
  try {
    handled = domain.emit('error', error);
  } catch (handlerError) {
    if (stack.length === 0) throw handlerError;
    if (!capture(handlerError)) throw handlerError;
    handled = true;
  }
  leaveAll();
  return handled;
}

/** @type {(domain: Domain, callback: Function, receiver: unknown, args: unknown[]) => any} */
function runIn(domain, callback, receiver, args) {
  domain.enter();
  const result = Reflect.apply(callback, receiver, args);
  domain.exit();
  return result;
}

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  enter() {
    resourceHook.enable();
    stack.push(this);
    activate(this);
  }

  exit() {
    const depth = stack.lastIndexOf(this);
    if (depth < 0) return;
    stack.length = depth;
    activate(stack.at(-1));
  }

  /** @param {any} member an emitter or a timer */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // Two domains that held each other would pass an error back and forth for ever.
    for (let outer = /** @type {any} */ (this).domain; outer; outer = outer.domain) if (outer === member) return;
    setDomain(member, this);
    this.members.push(member);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    const at = this.members.indexOf(member);
    if (at >= 0) this.members.splice(at, 1);
  }

  /** @type {(callback: Function, ...args: any[]) => any} */
  run(callback, ...args) {
    return runIn(this, callback, this, args);
  }

  /** @param {Function} callback */
  bind(callback) {
    const domain = this;
    function runBound(/** @type {unknown[]} */ ...args) {
      return runIn(domain, callback, this, args);
    }
    setDomain(runBound, domain);
    return runBound;
  }

  /** @param {Function} callback gets the arguments after the error */
  intercept(callback) {
    const domain = this;
    return function runIntercepted(/** @type {any} */ error, /** @type {unknown[]} */ ...args) {
      if (!(error instanceof Error)) return runIn(domain, callback, this, args);
      setDomain(Object.assign(error, { domainBound: callback, domainThrown: false }), domain);
      domain.emit('error', error);
    };
  }
}

/**
 * A promise of another context has no `domain` property, which would hand that context an object of this one.
 * @type {WeakMap<object, Domain>}
 */
const foreignDomains = new WeakMap();

/** @returns {Domain | undefined} */
function domainOfCallback() {
  const resource = /** @type {any} */ (executionAsyncResource());
  return foreignDomains.get(resource) ?? resource.domain;
}

const resourceHook = createHook({
  /** @type {(id: number, type: string, trigger: number, resource: object) => void} */
  init(_id, type, _trigger, resource) {
    if (!process.domain) return;
    if (type === 'PROMISE' && !(resource instanceof Promise)) foreignDomains.set(resource, process.domain);
    else setDomain(resource, process.domain);
  },
  before: () => domainOfCallback()?.enter(),
  after: () => domainOfCallback()?.exit(),
});

/** @type {(emitter: any, error: any) => void} */
function passToDomain(emitter, error) {
  const { domain } = emitter;
  if (isObject(error)) setDomain(Object.assign(error, { domainEmitter: emitter, domainThrown: false }), domain);
  // What the handler throws must not come back to the domain that is active.
  const entered = [...stack];
  const active = process.domain;
  while (stack.length > 0 && stack.at(-1) === active) stack.pop();
  activate(stack.at(-1) ?? null);
  domain.emit('error', error);
  stack.splice(0, stack.length, ...entered);
  activate(active);
}

const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;

/** @param {any} [options] */
/** @type {any} */ (EventEmitter).init = function initInDomain(options) {
  setDomain(this, exports.active && !(this instanceof Domain) ? exports.active : null);
  init.call(this, options);
};

/** @type {(this: any, name: string | symbol, ...args: any[]) => boolean} */
EventEmitter.prototype.emit = function emitInDomain(name, ...args) {
  const { domain } = this;
  if (!domain || this === process || (name === 'error' && this.listenerCount(name) > 0))
    return emit.call(this, name, ...args);
  if (name !== 'error') return runIn(domain, emit, this, [name, ...args]);
  passToDomain(this, args[0] || Object.assign(new Error('Unhandled error.'), { code: 'ERR_UNHANDLED_ERROR' }));
  return false;
};

EventEmitter.usingDomains = true;
process.addUncaughtExceptionCaptureCallback(capture);
activate(null);

exports.Domain = Domain;
exports.create = exports.createDomain = () => new Domain();
exports._stack = stack;
