// The stand-ins that programs get for a session's socket, which nothing else may read or write.
'use strict';

const errors = require('internal/http2/errors');

/** @typedef {Set<string | symbol>} Names */

/** @type {Names} */
const transfers = new Set(['read', 'write', 'pause', 'resume']);
/** @type {Names} */
const forbidden = new Set([...transfers, 'destroy', 'emit', 'end', 'setEncoding', 'setKeepAlive', 'setNoDelay']);
/** @type {Names} */
const ofSession = new Set(['setTimeout', 'ref', 'unref']);
/** @type {Names} */
const ofStream = new Set(['on', 'once', 'end', 'emit', 'destroy', 'destroyed', 'readable', 'writable']);

/**
 * @param {object} target
 * @param {(name?: string | symbol) => any} holderOf the object that answers for a property
 */
function forwardingView(target, holderOf) {
  return new Proxy(target, {
    get(_target, name) {
      const holder = holderOf(name);
      const value = holder[name];
      return typeof value === 'function' ? value.bind(holder) : value;
    },
    set(_target, name, value) {
      holderOf(name)[name] = value;
      return true;
    },
    has: (_target, name) => name in holderOf() || name in target,
    getPrototypeOf: () => Object.getPrototypeOf(holderOf()),
  });
}

/** @param {import('internal/http2/session_core').SessionCore} session */
function viewForSession(session) {
  return forwardingView(session.owner, (name) => {
    if (ofSession.has(name)) return session.owner;
    if (forbidden.has(name)) throw errors.NO_SOCKET_MANIPULATION();
    if (session.destroyed) throw errors.SOCKET_UNBOUND();
    return session.socket;
  });
}

/** @param {import('internal/http2/stream_core').StreamCore} core */
function viewForStream({ stream, session }) {
  return forwardingView(stream, (name) => {
    if (ofStream.has(name)) return stream;
    if (name === 'setTimeout') return stream.session ?? stream;
    if (transfers.has(name)) throw errors.NO_SOCKET_MANIPULATION();
    return stream.destroyed ? stream : session.socket;
  });
}

module.exports = { viewForSession, viewForStream };
