// What all the handles of nodus:uv share.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope } = require('internal/async_scope');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_STATE } = require('internal/errors');
const { stateOfLoop, statusOf } = require('internal/uv/loop');
const { validateFunction } = require('internal/validators');

const ops = binding('uv');

class HandleState {
  id = 0;
  closing = false;
  closed = false;
  referenced = true;
  /** @type {Function | undefined} */
  callback;
  /** @type {import('internal/async_scope').Scope | undefined} */
  scope;

  /**
   * @param {uv_handle_t} handle
   * @param {any} loop
   */
  constructor(handle, loop) {
    this.handle = handle;
    this.loop = loop;
  }

  /** @param {Function} callback runs in the present async context */
  setCallback(callback) {
    this.callback = callback;
    destroyScope(this.scope);
    this.scope = captureScope(`uv_${this.handle.type}_t`, this);
  }

  /** @param {unknown[]} args */
  fire(args) {
    const { callback, scope } = this;
    enterScope(scope);
    callback?.(this.handle, ...args);
    exitScope(scope);
  }

  /** Whether it keeps its loop alive. */
  hasRef() {
    return this.referenced && !this.closing && ops.handleIsActive(this.id);
  }
}

/** @type {WeakMap<object, HandleState>} */
const states = new WeakMap();

class uv_handle_t {
  /** @type {unknown} */
  data;
  #type;

  /** @param {string} type */
  constructor(type) {
    this.#type = type;
  }

  get type() {
    return this.#type;
  }

  get loop() {
    return states.get(this)?.loop;
  }
}

/** @type {(handle: unknown, kind?: string) => void} */
function validateHandle(handle, kind) {
  if (handle instanceof uv_handle_t && (kind === undefined || handle.type === kind)) return;
  throw ERR_INVALID_ARG_TYPE('handle', `uv_${kind ?? 'handle'}_t`, handle);
}

/** @type {(handle: uv_handle_t, kind?: string) => HandleState} */
function initialised(handle, kind) {
  validateHandle(handle, kind);
  if (!states.has(handle)) throw ERR_INVALID_STATE('the handle is not initialised');
  return states.get(handle);
}

/** @type {(handle: uv_handle_t, kind?: string) => HandleState} */
function usable(handle, kind) {
  const state = initialised(handle, kind);
  if (state.closing) throw ERR_INVALID_STATE('the handle is closed');
  return state;
}

/**
 * Returns a status. A handle that has finished closing may be initialised again.
 * @type {(loop: any, handle: uv_handle_t, kind: string, fd?: number) => number}
 */
function init(loop, handle, kind, fd = -1) {
  const { id, handles } = stateOfLoop(loop);
  validateHandle(handle, kind);
  if (states.get(handle)?.closed === false) throw ERR_INVALID_STATE('the handle is already initialised');
  const state = new HandleState(handle, loop);
  return statusOf(() => {
    state.id = ops.eventLoopNewHandle(id, kind, fd, (/** @type {unknown[]} */ ...args) => state.fire(args));
    states.set(handle, state);
    handles.add(handle);
  });
}

/** @type {(handle: uv_handle_t, callback?: Function | null) => void} */
function uv_close(handle, callback) {
  const state = usable(handle);
  if (callback !== undefined && callback !== null) validateFunction(callback, 'callback');
  state.closing = true;
  ops.handleClose(state.id, () => {
    state.closed = true;
    stateOfLoop(state.loop).handles.delete(handle);
    state.setCallback(callback);
    state.fire([]);
    destroyScope(state.scope);
  });
}

/** @param {boolean} referenced */
const setsRef = (referenced) => (/** @type {uv_handle_t} */ handle) => {
  const state = usable(handle);
  state.referenced = referenced;
  ops.handleSetRef(state.id, referenced);
};

/** @param {uv_handle_t} handle */
function uv_is_active(handle) {
  const { closing, id } = initialised(handle);
  return Number(!closing && ops.handleIsActive(id));
}

const api = {
  uv_close,
  uv_handle_t,
  uv_has_ref: (/** @type {uv_handle_t} */ handle) => Number(initialised(handle).referenced),
  uv_is_active,
  uv_is_closing: (/** @type {uv_handle_t} */ handle) => Number(initialised(handle).closing),
  uv_ref: setsRef(true),
  uv_unref: setsRef(false),
};

module.exports = { api, init, usable };
