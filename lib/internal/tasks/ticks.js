// process.nextTick and queueMicrotask, and the draining of both after each callback from the loop.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope, scopeRequest, tracking } = require('internal/async_scope');
const { validateFunction } = require('internal/validators');

const { enqueueMicrotask, runMicrotasks } = native('engine');

/** The shim reads this to learn whether drainTicks has work. */
const { ticksPending } = hooks;

// The queue is a chain of pages of flat entries, so that a tick with few arguments allocates nothing.
// An entry is the callback, the count of arguments, and two more cells. A page's last cell is the next page.
const ENTRY_SIZE = 4;
const INLINE_ARGUMENTS = 2;
// In place of a count: the two cells are an array of arguments and a scope.
const BOXED = -1;
const PAGE_SIZE = 128 * ENTRY_SIZE;

const BLANK_PAGE = new Array(PAGE_SIZE + 1).fill(undefined);

let headPage = BLANK_PAGE.slice();
let tailPage = headPage;
/** @type {any[] | undefined} */
let sparePage;
let head = 0;
let tail = 0;

/**
 * Reports rejections that nobody handled, and says whether there were any.
 * @type {(() => boolean) | undefined}
 */
let reportRejections;

const hasTicks = () => head !== tail || headPage !== tailPage;

function addPage() {
  tailPage = tailPage[PAGE_SIZE] = sparePage ?? BLANK_PAGE.slice();
  sparePage = undefined;
  tail = 0;
}

function leavePage() {
  sparePage = headPage;
  headPage = sparePage[PAGE_SIZE];
  sparePage[PAGE_SIZE] = undefined;
  head = 0;
}

/** @type {(callback: Function, count: number, first: unknown, second: unknown) => void} */
function enqueue(callback, count, first, second) {
  const cells = tailPage;
  const at = tail;
  cells[at] = callback;
  cells[at + 1] = count;
  cells[at + 2] = first;
  cells[at + 3] = second;
  tail = at + ENTRY_SIZE;
  if (tail === PAGE_SIZE) addPage();
  ticksPending[0] = 1;
}

/** @type {(callback: Function, ...args: any[]) => void} */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  const count = args.length;
  if (count > INLINE_ARGUMENTS || tracking.active) enqueueBoxed(callback, ...args);
  else enqueue(callback, count, count > 0 ? args[0] : undefined, count > 1 ? args[1] : undefined);
}

/** @type {(callback: Function, ...args: any[]) => void} */
function enqueueBoxed(callback, ...args) {
  enqueue(callback, BOXED, args, captureScope('TickObject', { callback, args }));
}

/** @type {(callback: Function, args: unknown[], scope: any) => void} */
function runBoxed(callback, args, scope) {
  enterScope(scope);
  try {
    callback(...args);
  } finally {
    destroyScope(scope);
  }
  exitScope(scope);
}

function runQueuedTicks() {
  while (hasTicks()) {
    const cells = headPage;
    const at = head;
    const callback = cells[at];
    const count = cells[at + 1];
    const first = cells[at + 2];
    const second = cells[at + 3];
    cells[at] = cells[at + 2] = cells[at + 3] = undefined;
    head = at + ENTRY_SIZE;
    if (head === PAGE_SIZE) leavePage();
    if (count === 0) callback();
    else if (count === 1) callback(first);
    else if (count === 2) callback(first, second);
    else runBoxed(callback, first, second);
    if (tracking.active && count !== BOXED) exitScope(undefined);
  }
}

function drainTicks() {
  do {
    runQueuedTicks();
    runMicrotasks();
  } while (hasTicks() || reportRejections?.());
  ticksPending[0] = 0;
}

/** Runs ticks and microtasks, between two callbacks that JavaScript itself takes from a queue. */
function runTicks() {
  if (ticksPending[0] === 0) runMicrotasks();
  if (ticksPending[0] !== 0) drainTicks();
}

/** @param {Function} callback */
function queueMicrotask(callback) {
  validateFunction(callback, 'callback');
  enqueueMicrotask(runMicrotask.bind(scopeRequest('Microtask', callback)));
}

/**
 * V8 reports a microtask's exception only when no caller of the checkpoint catches.
 * @this {Function} the task, since a bound receiver takes less memory than a closure
 */
function runMicrotask() {
  try {
    this();
  } catch (error) {
    hooks.uncaught(error);
  }
}

/** @returns {any} */
function rejections() {
  const tracker = require('internal/tasks/rejections');
  reportRejections = tracker.report;
  ticksPending[0] = 1;
  return tracker;
}

hooks.drainTicks = drainTicks;
hooks.promiseRejected = (/** @type {Promise<unknown>} */ promise, /** @type {unknown} */ reason) =>
  rejections().rejected(promise, reason);
hooks.rejectionHandled = (/** @type {Promise<unknown>} */ promise) => rejections().handled(promise);

process.nextTick = nextTick;
process._tickCallback = runTicks;
globalThis.queueMicrotask = queueMicrotask;

module.exports = { nextTick, queueMicrotask, runTicks };
