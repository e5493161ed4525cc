// The pings and settings of a session that the peer has not yet acknowledged.
'use strict';

const { Buffer } = require('buffer');
const { captureScope, destroyScope, runInScope } = require('internal/async_scope');
const errors = require('internal/http2/errors');
const { limit } = require('internal/http2/options');
const { nextTick } = require('internal/tasks/ticks');
const { sinceStart } = require('internal/timers/clock');

const ops = binding('http2');

const PROTOCOL_FAULT = -505;

/** A frame that awaits its acknowledgement. */
class Awaited {
  start = sinceStart();

  /**
   * @param {string} type
   * @param {Function} [callback]
   */
  constructor(type, callback) {
    this.callback = callback;
    this.scope = captureScope(type, this);
  }

  get duration() {
    return sinceStart() - this.start;
  }

  /** @param {unknown[]} results */
  finish(...results) {
    if (this.callback !== undefined) runInScope(this.scope, this.callback, undefined, ...results);
    destroyScope(this.scope);
  }
}

class Outstanding {
  /** @type {Awaited[]} */
  pings = [];
  /** @type {Awaited[]} */
  settings = [];
  #session;

  /** @param {import('internal/http2/session_core').SessionCore} session */
  constructor(session) {
    this.#session = session;
  }

  /** @type {(payload: ArrayBufferView | undefined, callback: Function) => boolean} */
  sendPing(payload, callback) {
    const ping = new Awaited('HTTP2PING', callback);
    if (this.pings.length >= limit(this.#session.options.maxOutstandingPings, 10)) {
      ping.finish(errors.PING_CANCEL());
      return false;
    }
    this.pings.push(ping);
    ops.sessionPing(this.#session.id, payload ?? Float64Array.of(ping.start));
    return true;
  }

  /** @param {Buffer} payload */
  onPingAcknowledged(payload) {
    const ping = this.pings.shift();
    if (ping === undefined) return void this.#session.owner.destroy(errors.ERROR(PROTOCOL_FAULT));
    this.#session.timing.pingRTT = ping.duration;
    ping.finish(null, this.#session.timing.pingRTT, Buffer.from(new Uint8Array(payload).buffer));
  }

  /** @type {(pairs: Uint32Array, callback?: Function) => void} */
  sendSettings(pairs, callback) {
    if (this.settings.length >= limit(this.#session.options.maxOutstandingSettings, 10, 1)) {
      this.#session.owner.destroy(errors.MAX_PENDING_SETTINGS_ACK());
    }
    this.settings.push(new Awaited('HTTP2SETTINGS', callback));
    if (this.#session.id !== 0) ops.sessionSendSettings(this.#session.id, pairs);
  }

  /** @param {object} settings */
  onSettingsAcknowledged(settings) {
    const frame = this.settings.shift();
    frame.finish(null, settings, frame.duration);
  }

  cancel() {
    for (const ping of this.pings.splice(0)) nextTick(() => ping.finish(errors.PING_CANCEL()));
  }
}

module.exports = { Outstanding };
