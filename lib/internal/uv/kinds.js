// Each kind of handle of nodus:uv, with its own functions. They return 0 or a negative status.
'use strict';

const { errnos } = require('internal/errors/errno');
const { api, init, usable } = require('internal/uv/handle');
const { validateFunction, validateInt32, validateInteger } = require('internal/validators');

const ops = binding('uv');

/** @typedef {any} Handle */

const ALL_POLL_EVENTS = 15;

/** @type {Record<string, Function>} */
const uv = exports;

for (const kind of ['timer', 'idle', 'prepare', 'check', 'async', 'poll', 'signal']) {
  const name = `uv_${kind}_t`;
  uv[name] = {
    [name]: class extends api.uv_handle_t {
      constructor() {
        super(kind);
      }
    },
  }[name];
  if (kind === 'async') continue;
  uv[`uv_${kind}_init`] = (/** @type {object} */ loop, /** @type {Handle} */ handle) => init(loop, handle, kind);
  uv[`uv_${kind}_stop`] = (/** @type {Handle} */ handle) => {
    ops.handleStop(usable(handle, kind).id);
    return 0;
  };
}

/**
 * libuv answers a null callback with a status, and anything else that is not a function is a mistake.
 * @param {unknown} callback
 */
function isMissing(callback) {
  if (callback === undefined || callback === null) return true;
  validateFunction(callback, 'callback');
  return false;
}

for (const kind of ['idle', 'prepare', 'check']) {
  uv[`uv_${kind}_start`] = (/** @type {Handle} */ handle, /** @type {Function} */ callback) => {
    const state = usable(handle, kind);
    if (ops.handleIsActive(state.id)) return 0;
    if (isMissing(callback)) return errnos.EINVAL;
    state.setCallback(callback);
    ops.handleStartWatcher(state.id);
    return 0;
  };
}

/** @type {(handle: Handle, callback: Function, timeout: number, repeat?: number) => number} */
uv.uv_timer_start = (handle, callback, timeout, repeat = 0) => {
  const state = usable(handle, 'timer');
  if (isMissing(callback)) return errnos.EINVAL;
  validateInteger(timeout, 'timeout', 0);
  validateInteger(repeat, 'repeat', 0);
  state.setCallback(callback);
  ops.handleStartTimer(state.id, timeout, repeat);
  return 0;
};

uv.uv_timer_again = (/** @type {Handle} */ handle) => {
  const { callback, id } = usable(handle, 'timer');
  if (callback === undefined) return errnos.EINVAL;
  ops.handleAgain(id);
  return 0;
};

uv.uv_timer_set_repeat = (/** @type {Handle} */ handle, /** @type {number} */ repeat) => {
  validateInteger(repeat, 'repeat', 0);
  ops.handleSetRepeat(usable(handle, 'timer').id, repeat);
};
uv.uv_timer_get_repeat = (/** @type {Handle} */ handle) => ops.handleRepeat(usable(handle, 'timer').id);
uv.uv_timer_get_due_in = (/** @type {Handle} */ handle) => ops.handleDueIn(usable(handle, 'timer').id);

/** @type {(loop: object, handle: Handle, callback?: Function) => number} */
uv.uv_async_init = (loop, handle, callback) => {
  const hasCallback = !isMissing(callback);
  const status = init(loop, handle, 'async');
  if (status === 0 && hasCallback) usable(handle).setCallback(callback);
  return status;
};

uv.uv_async_send = (/** @type {Handle} */ handle) => {
  ops.handleSend(usable(handle, 'async').id);
  return 0;
};

/** @type {(loop: object, handle: Handle, fd: number) => number} */
uv.uv_poll_init = (loop, handle, fd) => {
  validateInt32(fd, 'fd');
  return init(loop, handle, 'poll', fd);
};

/** @type {(handle: Handle, events: number, callback: Function) => number} */
uv.uv_poll_start = (handle, events, callback) => {
  const state = usable(handle, 'poll');
  validateInt32(events, 'events', 0, ALL_POLL_EVENTS);
  if (isMissing(callback)) return errnos.EINVAL;
  state.setCallback(callback);
  return ops.handleStartPoll(state.id, events);
};

/** @type {(handle: Handle, callback: Function, signum: number) => number} */
uv.uv_signal_start = (handle, callback, signum) => {
  const state = usable(handle, 'signal');
  validateInt32(signum, 'signum');
  if (isMissing(callback)) return errnos.EINVAL;
  const status = ops.handleStartSignal(state.id, signum);
  if (status === 0) state.setCallback(callback);
  return status;
};

/** @type {(handle: Handle, callback: Function, signum: number) => number} */
uv.uv_signal_start_oneshot = (handle, callback, signum) => {
  if (isMissing(callback)) return errnos.EINVAL;
  const once = () => {
    uv.uv_signal_stop(handle);
    callback(handle, signum);
  };
  return uv.uv_signal_start(handle, once, signum);
};
