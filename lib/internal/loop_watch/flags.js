// --trace-loop, --warn-blocked and --why-alive. Each follows callbacks through async_hooks, so none costs
// anything while it is off.
'use strict';

const { AsyncHook } = require('internal/async_hooks/hook');
const { currentScope } = require('internal/async_scope');
const { getOption } = require('internal/options');
const { atExit } = require('internal/process/exit');

const ops = binding('loopwatch');
const { programFrame } = native('stack');

const [CALLBACK, TICK, MICROTASK] = [0, 1, 2];
const CATEGORIES = { __proto__: null, TickObject: TICK, Microtask: MICROTASK, PROMISE: MICROTASK };
const MAX_CACHED_LABELS = 20_000;

/** @typedef {{ type: string, place: string }} Origin */

/** @type {WeakMap<object, Origin>} */
const origins = new WeakMap();

const currentOrigin = () => origins.get(currentScope()?.resource);

/**
 * What the library starts by itself, such as an accepted socket, is put down to what it was started from.
 * @type {(type: string, resource: object) => Origin}
 */
function noteOrigin(type, resource) {
  const origin = { type, place: programFrame() ?? currentOrigin()?.place ?? '' };
  origins.set(resource, origin);
  return origin;
}

/** @param {string} path */
function traceLoop(path) {
  const tracer = ops.startTrace(path, require('path').basename(process.argv[1] ?? process.argv0));
  /** @type {Map<string, number>} */
  const labels = new Map();
  const labelOf = (/** @type {string} */ text) => {
    if (!labels.has(text) && labels.size < MAX_CACHED_LABELS) labels.set(text, ops.tracerLabel(tracer, text));
    return labels.get(text) ?? 0;
  };
  new AsyncHook({
    init: (/** @type {any[]} */ ...[, type, , resource]) => noteOrigin(type, resource),
    before() {
      const { type = 'callback', place = '' } = currentOrigin() ?? {};
      ops.tracerEnter(tracer, CATEGORIES[type] ?? CALLBACK, labelOf(type), labelOf(place));
    },
    after: () => ops.tracerExit(tracer),
  }).enable();
  atExit(() => ops.tracerFinish(tracer));
}

/** @param {number} milliseconds */
function warnWhenBlocked(milliseconds) {
  const watchdog = ops.startWatchdog(milliseconds);
  // Ticks and microtasks are part of the callback that they follow.
  const followers = new WeakSet();
  new AsyncHook({
    trackPromises: false,
    init: (/** @type {any[]} */ ...[, type, , resource]) => type in CATEGORIES && followers.add(resource),
    before() {
      const { resource } = currentScope();
      if (!followers.has(resource) && !(resource instanceof Promise)) ops.watchdogStep(watchdog);
    },
  }).enable();
}

function start() {
  if (getOption('--trace-loop')) traceLoop(getOption('--trace-loop'));
  if (getOption('--warn-blocked')) warnWhenBlocked(Number(getOption('--warn-blocked')));
  if (getOption('--why-alive')) require('internal/loop_watch/why_alive').start(noteOrigin);
}

module.exports = { start };
