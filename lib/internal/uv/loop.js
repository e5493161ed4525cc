// The loops of nodus:uv.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_STATE } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { dispose } = require('internal/resources');
const { runTicks } = require('internal/tasks/ticks');
const { validateFunction, validateOneOf } = require('internal/validators');

const ops = binding('uv');

const [UV_RUN_DEFAULT, UV_RUN_ONCE, UV_RUN_NOWAIT] = [0, 1, 2];

/** @typedef {{ id: number, handles: Set<object> }} LoopState handles holds those that have not finished closing */

/** @type {WeakMap<object, LoopState>} */
const states = new WeakMap();

class uv_loop_t {
  /** @type {unknown} */
  data;
}

/** @param {unknown} loop */
function validateLoop(loop) {
  if (!(loop instanceof uv_loop_t)) throw ERR_INVALID_ARG_TYPE('loop', 'uv_loop_t', loop);
}

/** @param {uv_loop_t} loop */
function stateOfLoop(loop) {
  validateLoop(loop);
  if (!states.has(loop)) throw ERR_INVALID_STATE('the loop is closed or not initialised');
  return states.get(loop);
}

/** @type {uv_loop_t | undefined} */
let defaultLoop;

function uv_default_loop() {
  if (defaultLoop === undefined) {
    defaultLoop = new uv_loop_t();
    states.set(defaultLoop, { id: ops.defaultLoop(), handles: new Set() });
  }
  return defaultLoop;
}

/**
 * Runs a step, and returns 0 or the status of its system error.
 * @param {() => void} step
 */
function statusOf(step) {
  try {
    step();
    return 0;
  } catch (error) {
    if (typeof error.errno !== 'number') throw error;
    return error.errno;
  }
}

/** @param {uv_loop_t} loop */
function uv_loop_init(loop) {
  validateLoop(loop);
  if (states.has(loop)) throw ERR_INVALID_STATE('the loop is already initialised');
  return statusOf(() => states.set(loop, { id: ops.newLoop(), handles: new Set() }));
}

/** @param {uv_loop_t} loop */
function uv_loop_close(loop) {
  const { id, handles } = stateOfLoop(loop);
  if (handles.size > 0 || ops.eventLoopAlive(id) || ops.eventLoopIsRunning(id)) return errnos.EBUSY;
  // The runtime still needs its own.
  if (loop !== defaultLoop) {
    states.delete(loop);
    dispose(id);
  }
  return 0;
}

/** @type {(loop: uv_loop_t, mode?: number) => number} */
function uv_run(loop, mode = UV_RUN_DEFAULT) {
  const { id } = stateOfLoop(loop);
  validateOneOf(mode, 'mode', [UV_RUN_DEFAULT, UV_RUN_ONCE, UV_RUN_NOWAIT]);
  if (loop === defaultLoop && !ops.eventLoopIsRunning(id)) {
    // V8 would run no other microtask until this one returned.
    if (native('engine').inMicrotask()) throw ERR_INVALID_STATE('the default loop cannot be run from a microtask');
    runTicks();
  }
  return Number(ops.eventLoopRun(id, mode));
}

/** @type {(loop: uv_loop_t, visit: Function, argument?: unknown) => void} */
function uv_walk(loop, visit, argument) {
  const { handles } = stateOfLoop(loop);
  validateFunction(visit, 'callback');
  for (const handle of [...handles]) visit(handle, argument);
}

const api = {
  UV_RUN_DEFAULT,
  UV_RUN_NOWAIT,
  UV_RUN_ONCE,
  uv_backend_timeout: (/** @type {uv_loop_t} */ loop) => ops.eventLoopTimeout(stateOfLoop(loop).id),
  uv_default_loop,
  uv_loop_alive: (/** @type {uv_loop_t} */ loop) => Number(ops.eventLoopAlive(stateOfLoop(loop).id)),
  uv_loop_close,
  uv_loop_init,
  uv_loop_t,
  uv_now: (/** @type {uv_loop_t} */ loop) => ops.eventLoopNow(stateOfLoop(loop).id),
  uv_run,
  uv_stop: (/** @type {uv_loop_t} */ loop) => ops.eventLoopStop(stateOfLoop(loop).id),
  uv_update_time: (/** @type {uv_loop_t} */ loop) => ops.eventLoopUpdateTime(stateOfLoop(loop).id),
  uv_walk,
};

module.exports = { api, stateOfLoop, statusOf };
