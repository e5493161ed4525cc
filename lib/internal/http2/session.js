// Http2Session: what the sessions of clients and servers have in common.
'use strict';

const EventEmitter = require('events');
const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { Code } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { InactivityTimer } = require('internal/http2/inactivity');
const { SessionCore } = require('internal/http2/session_core');
const { initialSettings, toPairs } = require('internal/http2/settings');
const { kCore } = require('internal/http2/stream_core');
const { nextTick } = require('internal/tasks/ticks');
const { validateBuffer, validateFunction, validateInt32, validateNumber } = require('internal/validators');
const { inspectAs, kInspect } = require('internal/web/interface');

const ops = binding('http2');

const MAX_UINT32 = 2 ** 32 - 1;

/**
 * @param {any} session
 * @returns {SessionCore}
 */
function liveCore(session) {
  if (session.destroyed) throw errors.INVALID_SESSION();
  session[kCore].timer?.restart();
  return session[kCore];
}

/** @type {(core: SessionCore, name: 'localSettings' | 'remoteSettings') => object} */
function currentSettings(core, name) {
  if (core.id !== 0 && core[name] === undefined) {
    const customSettings = name === 'localSettings' && core.options.settings.customSettings;
    core[name] = { ...initialSettings(), ...(customSettings && { customSettings: { ...customSettings } }) };
  }
  return core[name] ?? {};
}

/** @param {SessionCore} core */
function writeProgress({ id, streams, socket }) {
  if (id === 0 || !streams.values().some((stream) => stream.onWritten !== undefined)) return 0;
  return ops.sessionTraffic(id)[3] - (socket._handle?.writeQueueSize ?? 0);
}

class Http2Session extends EventEmitter {
  /** @type {object | undefined} */
  #socketView;

  /**
   * @param {boolean} isServer
   * @param {any} options
   * @param {any} socket
   * @param {SessionCore['acceptStream']} acceptStream
   */
  constructor(isServer, options, socket, acceptStream) {
    super();
    const core = new SessionCore(this, isServer, options, socket);
    /** @type {SessionCore} */
    this[kCore] = core;
    core.acceptStream = acceptStream;
    core.begin();
  }

  get alpnProtocol() {
    return this[kCore].alpnProtocol;
  }

  get closed() {
    return this[kCore].closed;
  }

  get connecting() {
    return this[kCore].connecting;
  }

  get destroyed() {
    return this[kCore].destroyed;
  }

  get encrypted() {
    return this[kCore].encrypted;
  }

  get goawayCode() {
    return this[kCore].goaway?.code ?? Code.NO_ERROR;
  }

  get goawayLastStreamID() {
    return this[kCore].goaway?.lastStreamID ?? 0;
  }

  get localSettings() {
    return currentSettings(this[kCore], 'localSettings');
  }

  get remoteSettings() {
    return currentSettings(this[kCore], 'remoteSettings');
  }

  get originSet() {
    return this.encrypted && !this.destroyed ? [...this[kCore].originSet] : undefined;
  }

  get pendingSettingsAck() {
    return this[kCore].outstanding.settings.length > 0;
  }

  get socket() {
    if (this.destroyed) return undefined;
    this.#socketView ??= require('internal/http2/socket_views').viewForSession(this[kCore]);
    return this.#socketView;
  }

  get state() {
    if (this[kCore].id === 0) return {};
    const state = ops.sessionState(this[kCore].id);
    return {
      effectiveLocalWindowSize: state.windowSize,
      effectiveRecvDataLength: state.windowUsed,
      nextStreamID: state.nextStream,
      localWindowSize: state.windowLeft,
      lastProcStreamID: state.lastAccepted,
      remoteWindowSize: state.sendWindow,
      outboundQueueSize: state.queued,
      // The HPACK library does not tell how full its tables are.
      deflateDynamicTableSize: 0,
      inflateDynamicTableSize: 0,
    };
  }

  get type() {
    return this[kCore].isServer ? 0 : 1;
  }

  /** @param {number} id */
  setNextStreamID(id) {
    const core = liveCore(this);
    validateNumber(id, 'id');
    if (!(id > 0 && id <= MAX_UINT32)) throw ERR_OUT_OF_RANGE('id', `> 0 and <= ${MAX_UINT32}`, id);
    core.whenConnected(() => ops.sessionSetNextStreamID(core.id, id >>> 0));
  }

  /** @param {number} windowSize */
  setLocalWindowSize(windowSize) {
    const core = liveCore(this);
    validateInt32(windowSize, 'windowSize', 0);
    core.whenConnected(() => ops.sessionSetWindowSize(core.id, windowSize));
  }

  /** @type {(first: any, second?: Function) => boolean | undefined} a payload, if any, and a callback */
  ping(first, second) {
    const core = liveCore(this);
    const [payload, callback] = typeof first === 'function' ? [undefined, first] : [first, second];
    if (payload) {
      validateBuffer(payload, 'payload');
      if (payload.byteLength !== 8) throw errors.PING_LENGTH();
    }
    validateFunction(callback, 'callback');
    if (!core.connecting && !core.closed) return core.outstanding.sendPing(payload || undefined, callback);
    nextTick(callback, errors.PING_CANCEL());
  }

  /** @type {(settings?: object, callback?: Function) => void} */
  settings(settings, callback) {
    const core = liveCore(this);
    const pairs = toPairs(settings);
    if (callback) validateFunction(callback, 'callback');
    core.whenConnected(() => core.outstanding.sendSettings(pairs, callback || undefined));
  }

  /** @type {(code?: number, lastStreamID?: number, opaqueData?: ArrayBufferView) => void} */
  goaway(code = Code.NO_ERROR, lastStreamID = 0, opaqueData = undefined) {
    const core = liveCore(this);
    if (opaqueData !== undefined) validateBuffer(opaqueData, 'opaqueData');
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    core.whenConnected(() => ops.sessionGoAway(core.id, code >>> 0, Math.max(lastStreamID | 0, 0), opaqueData));
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (this.closed || this.destroyed) return;
    this[kCore].closed = true;
    if (typeof callback === 'function') this.once('close', callback);
    this.goaway();
    this[kCore].destroyIfIdle();
  }

  /** @type {(reason?: any, code?: number) => void} the reason is an error or a code */
  destroy(reason, code) {
    if (typeof reason === 'number')
      this[kCore].destroy(reason ? errors.SESSION_ERROR(reason) : undefined, reason >>> 0);
    else this[kCore].destroy(reason, (code ?? (reason ? Code.INTERNAL_ERROR : Code.NO_ERROR)) >>> 0);
  }

  ref() {
    this[kCore].socket?.ref?.();
  }

  unref() {
    this[kCore].socket?.unref?.();
  }

  /** @type {(milliseconds: number, callback?: Function) => this} */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const core = this[kCore];
    core.timer ??= new InactivityTimer(this, () => writeProgress(core));
    core.timer.set(milliseconds, callback);
    return this;
  }

  _onTimeout() {
    if (!this.destroyed) this.emit('timeout');
  }

  /** @type {(error: Error, event: string, stream: any) => void} */
  [EventEmitter.captureRejectionSymbol](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return this;
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    return inspectAs('Http2Session', { type, closed, destroyed, state, localSettings, remoteSettings }, depth, options);
  }
}

module.exports = { Http2Session, liveCore };
