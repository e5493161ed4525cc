// The argument lists that connect() and listen() share.
'use strict';

const kNormalized = Symbol('normalized');

/**
 * A string that is no port number is the path of a Unix socket.
 * @param {unknown} value
 * @returns {value is string}
 */
const isSocketPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * Turns (options), (path) or (port, host), each with an optional callback, into [options, callback].
 * @param {ArrayLike<any>} args
 * @returns {[options: any, callback: Function | null]}
 */
function normalizeArgs(args) {
  const first = args[0];
  const last = args[args.length - 1];
  if (Array.isArray(first) && kNormalized in first) return /** @type {any} */ (first);
  let options = first;
  if (isSocketPath(first)) {
    options = { path: first };
  } else if (typeof first !== 'object' || first === null) {
    options = args.length === 0 ? {} : { port: first };
    if (typeof args[1] === 'string') options.host = args[1];
  }
  /** @type {[any, Function | null]} */
  const normalized = [options, typeof last === 'function' ? last : null];
  normalized[kNormalized] = true;
  return normalized;
}

module.exports = { isSocketPath, normalizeArgs };
