// Event and CustomEvent.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { validateObject } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** An option that marks an event as made by the runtime. */
const kTrusted = Symbol('trusted');

/** @type {(() => number) | undefined} */
let sinceStart;

function now() {
  sinceStart ??= require('internal/timers/clock').sinceStart;
  return sinceStart();
}

/** What a target reads and changes while it dispatches an event. */
class EventState {
  /** @type {any} */
  target = null;
  dispatching = false;
  inPassiveListener = false;
  prevented = false;
  stopped = false;
  stoppedImmediately = false;
  timeStamp = now();

  /**
   * @param {string} type
   * @param {any} options
   */
  constructor(type, options) {
    this.bubbles = Boolean(options?.bubbles);
    this.cancelable = Boolean(options?.cancelable);
    this.composed = Boolean(options?.composed);
    this.trusted = options?.[kTrusted] === true;
    this.type = `${type}`;
  }
}

/** @type {(value: unknown) => EventState | undefined} */
let findState;

/** @param {unknown} event */
function stateOf(event) {
  const state = findState(event);
  if (state === undefined) throw ERR_INVALID_THIS('Event');
  return state;
}

class Event {
  #state;

  /**
   * @param {string} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    if (options !== undefined && options !== null) validateObject(options, 'options');
    this.#state = new EventState(type, options);
  }

  static {
    findState = (value) => (typeof value === 'object' && value !== null && #state in value ? value.#state : undefined);
  }

  /** @type {(type: string, bubbles?: boolean, cancelable?: boolean) => void} */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    const state = stateOf(this);
    if (!state.dispatching) Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }

  stopImmediatePropagation() {
    const state = stateOf(this);
    state.stopped = state.stoppedImmediately = true;
  }

  stopPropagation() {
    stateOf(this).stopped = true;
  }

  preventDefault() {
    const state = stateOf(this);
    if (state.cancelable && !state.inPassiveListener) state.prevented = true;
  }

  composedPath() {
    return stateOf(this).dispatching ? [this.#state.target] : [];
  }

  get target() {
    return stateOf(this).target;
  }

  get currentTarget() {
    return stateOf(this).dispatching ? this.#state.target : null;
  }

  get srcElement() {
    return stateOf(this).target;
  }

  get type() {
    return stateOf(this).type;
  }

  get cancelable() {
    return stateOf(this).cancelable;
  }

  get defaultPrevented() {
    return stateOf(this).prevented;
  }

  get timeStamp() {
    return stateOf(this).timeStamp;
  }

  get returnValue() {
    return !stateOf(this).prevented;
  }

  get bubbles() {
    return stateOf(this).bubbles;
  }

  get composed() {
    return stateOf(this).composed;
  }

  get eventPhase() {
    return stateOf(this).dispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get cancelBubble() {
    return stateOf(this).stopped;
  }

  set cancelBubble(value) {
    stateOf(this).stopped ||= Boolean(value);
  }

  get isTrusted() {
    return stateOf(this).trusted;
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const { type, prevented, cancelable, timeStamp } = stateOf(this);
    return inspectAs(
      this.constructor.name,
      { type, defaultPrevented: prevented, cancelable, timeStamp },
      depth,
      options,
    );
  }
}
defineInterface(Event, PHASES);

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (!findState(this) || !(#detail in this)) throw ERR_INVALID_THIS('CustomEvent');
    return this.#detail;
  }
}
defineInterface(CustomEvent);

module.exports = { CustomEvent, Event, findState, kTrusted };
