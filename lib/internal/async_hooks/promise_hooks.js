// v8.promiseHooks: shares V8's one set of promise hooks among any number of users.
'use strict';

const { isStackOverflow } = require('internal/async_hooks/overflow');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { triggerUncaught } = require('internal/tasks/uncaught');
const { isAsyncFunction } = require('internal/util/types');

const EVENTS = ['init', 'before', 'after', 'settled'];

/**
 * Each list is replaced and never changed, since a hook may stop itself.
 * @type {Record<string, { callback: Function }[]>}
 */
const registered = { init: [], before: [], after: [], settled: [] };

/** @param {string} event */
function dispatcher(event) {
  const entries = registered[event];
  if (entries.length === 0) return undefined;
  // V8 reports what a hook throws as uncaught.
  if (entries.length === 1) return entries[0].callback;
  return (/** @type {unknown[]} */ ...args) => {
    let errors;
    for (const { callback } of entries) {
      try {
        callback(...args);
      } catch (error) {
        if (isStackOverflow(error)) throw error;
        errors = [...(errors ?? []), error];
      }
    }
    for (const error of errors ?? []) triggerUncaught(error);
  };
}

/** @type {(event: string, entries: { callback: Function }[]) => void} */
function update(event, entries) {
  registered[event] = entries;
  native('context').setPromiseHooks(...EVENTS.map(dispatcher));
}

/** @type {(event: string, callback: Function) => () => void} */
function add(event, callback) {
  if (typeof callback !== 'function' || isAsyncFunction(callback)) {
    throw ERR_INVALID_ARG_TYPE(`${event}Hook`, 'function', callback);
  }
  const entry = { callback };
  update(event, [...registered[event], entry]);
  return () =>
    update(
      event,
      registered[event].filter((each) => each !== entry),
    );
}

/** @param {Record<string, Function>} [callbacks] */
function createHook(callbacks = {}) {
  const stops = EVENTS.filter((event) => callbacks[event]).map((event) => add(event, callbacks[event]));
  return () => {
    for (const stop of stops) stop();
  };
}

module.exports = {
  createHook,
  onInit: add.bind(undefined, 'init'),
  onBefore: add.bind(undefined, 'before'),
  onAfter: add.bind(undefined, 'after'),
  onSettled: add.bind(undefined, 'settled'),
};
