// The runtime's one inotify instance, shared among watchers. Names have one character for each byte.
'use strict';

const { reportActiveResources } = require('internal/active_resources');

/** @typedef {(mask: number, name: string) => void} Listener */

const ops = binding('fs');

const IN_IGNORED = 0x8000;

/** @type {number | undefined} */
let notifier;

/** @type {Map<number, Set<Listener>>} */
const listeners = new Map();

/** The watchers that keep the loop alive. */
const holders = new Set();
reportActiveResources(() => Array.from(holders, () => 'FSEventWrap'));

/** @type {(number: number, mask: number, name: string) => void} */
function onEvent(number, mask, name) {
  const current = listeners.get(number) ?? new Set();
  if (mask & IN_IGNORED) listeners.delete(number);
  for (const listener of [...current]) if (current.has(listener)) listener(mask, name);
}

/**
 * Listens to a file, or to a folder and its entries. Returns the function that stops listening.
 * @type {(path: string | Uint8Array, listener: Listener) => () => void}
 */
function listen(path, listener) {
  notifier ??= ops.newNotifier(onEvent);
  const number = ops.notifierAdd(notifier, path);
  const current = listeners.get(number) ?? new Set();
  listeners.set(number, current.add(listener));
  return () => {
    current.delete(listener);
    if (current.size === 0 && listeners.get(number) === current) {
      listeners.delete(number);
      ops.notifierRemove(notifier, number);
    }
  };
}

/** @type {(holder: object, wanted: boolean) => void} */
function keepAlive(holder, wanted) {
  if (wanted) holders.add(holder);
  else holders.delete(holder);
  if (notifier !== undefined) ops.notifierKeepAlive(notifier, holders.size > 0);
}

/** @param {object} holder */
const keepsAlive = (holder) => holders.has(holder);

module.exports = { IN_IGNORED, keepAlive, keepsAlive, listen };
