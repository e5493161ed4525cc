// What stands in for each API that mock.timers can take over.
'use strict';

const EventEmitter = require('events');
const { addAbortListener } = require('internal/events/abort_listener');
const { AbortError, ERR_INVALID_STATE } = require('internal/errors');
const { kFirstArgument, on } = require('internal/events/awaiting');
const { validateAbortSignal } = require('internal/validators');
const timers = require('timers');
const promises = require('timers/promises');

/** @typedef {import('internal/test_runner/mock/clock').Clock} Clock */
/** @typedef {[target: object, replacements: object][]} Replacements */

const IMMEDIATELY = -1;
const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} delay */
const toDelay = (delay) => Math.max(Number(delay) || 0, 0);

/** @type {(clock: Clock, delay: number, value: unknown, options?: any) => Promise<unknown>} */
function sleep(clock, delay, value, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    validateAbortSignal(signal, 'options.signal');
    const abort = () => reject(new AbortError(undefined, { cause: signal.reason }));
    if (signal?.aborted) return abort();
    const timer = clock.start(() => {
      listening?.[Symbol.dispose]();
      resolve(value);
    }, delay);
    const listening = signal && addAbortListener(signal, () => timer.close() && abort());
  });
}

/** @type {(clock: Clock, delay: number, value: unknown, options?: any) => AsyncGenerator<unknown>} */
async function* ticks(clock, delay, value, options) {
  const source = new EventEmitter();
  const values = on(source, 'tick', { signal: options?.signal, [kFirstArgument]: true });
  const timer = clock.start(() => source.emit('tick', value), delay, true);
  try {
    yield* values;
  } finally {
    timer.close();
  }
}

/** @type {(clock: Clock, kind: string, start: Function, promised: Function) => Replacements} */
function timerFamily(clock, kind, start, promised) {
  const pair = {
    [`set${kind}`]: Object.assign(start, { [PROMISIFIED]: promised }),
    [`clear${kind}`]: (/** @type {unknown} */ timer) => clock.cancel(timer),
  };
  return [
    [globalThis, pair],
    [timers, pair],
    [promises, { [`set${kind}`]: promised }],
  ];
}

/** @param {Clock} clock */
function fakeDate(clock) {
  if (Reflect.get(Date, 'isMock')) throw ERR_INVALID_STATE('Date is already being mocked!');
  const RealDate = Date;
  function standIn(/** @type {unknown[]} */ ...args) {
    if (new.target === undefined) return new RealDate(clock.now).toString();
    return Reflect.construct(RealDate, args.length === 0 ? [clock.now] : args, new.target);
  }
  const changeable = (/** @type {unknown} */ value) => ({ value, writable: true, configurable: true });
  return Object.defineProperties(standIn, {
    ...Object.getOwnPropertyDescriptors(RealDate),
    now: changeable(() => clock.now),
    isMock: changeable(true),
    toString: changeable(() => 'function Date() { [native code] }'),
  });
}

/** @type {Record<string, (clock: Clock) => Replacements>} */
const fakes = {
  setTimeout: (clock) =>
    timerFamily(
      clock,
      'Timeout',
      (callback, delay, ...args) => clock.start(() => callback(...args), toDelay(delay)),
      (delay, value, options) => sleep(clock, toDelay(delay), value, options),
    ),
  setInterval: (clock) =>
    timerFamily(
      clock,
      'Interval',
      (callback, delay, ...args) => clock.start(() => callback(...args), toDelay(delay), true),
      (delay, value, options) => ticks(clock, toDelay(delay), value, options),
    ),
  setImmediate: (clock) =>
    timerFamily(
      clock,
      'Immediate',
      (callback, ...args) => clock.start(() => callback(...args), IMMEDIATELY),
      (value, options) => sleep(clock, IMMEDIATELY, value, options),
    ),
  Date: (clock) => [[globalThis, { Date: fakeDate(clock) }]],
  'scheduler.wait': (clock) => [
    [promises.scheduler, { wait: (delay, options) => sleep(clock, toDelay(delay), undefined, options) }],
  ],
  'AbortSignal.timeout'(clock) {
    const { AbortController, AbortSignal } = require('internal/web/abort');
    const { DOMException } = require('internal/web/dom_exception');
    const timeout = (/** @type {number} */ delay) => {
      const controller = new AbortController();
      clock.start(
        () => controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError')),
        toDelay(delay),
      );
      return controller.signal;
    };
    return [[AbortSignal, { timeout }]];
  },
};

module.exports = { fakes };
