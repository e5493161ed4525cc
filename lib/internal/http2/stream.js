// Http2Stream: what the streams of clients and servers have in common.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = /** @type {any} */ (require('stream'));
const { Block, Code } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { listToObject, Pseudo, pack, toList } = require('internal/http2/headers');
const { InactivityTimer } = require('internal/http2/inactivity');
const { kCore, StreamCore } = require('internal/http2/stream_core');
const { warnDeprecated } = require('internal/util/deprecate');
const { validateFunction, validateUint32 } = require('internal/validators');
const { inspectAs, kInspect } = require('internal/web/interface');

const ops = binding('http2');

const duplexOptions = { allowHalfOpen: true, decodeStrings: false, autoDestroy: false };

/** @type {(chunk: any, encoding: string) => Uint8Array} */
const toBytes = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/**
 * @param {any} stream
 * @param {any} data a chunk, or the entries of a writev
 * @param {string} encoding
 * @param {Function} callback
 */
function writeData(stream, data, encoding, callback) {
  /** @type {StreamCore} */
  const core = stream[kCore];
  if (core.id === 0) return void stream.once('ready', () => writeData(stream, data, encoding, callback));
  if (!core.headersSent && !core.closed) stream.respond();
  const writev = Array.isArray(data);
  const chunkSent = core.channels.bodyChunkSent;
  if (chunkSent?.hasSubscribers) {
    const shown = writev && /** @type {any} */ (data).allBuffers ? data.map((entry) => entry.chunk) : data;
    chunkSent.publish({ stream, writev, data: shown, encoding });
  }
  let joined = data;
  if (writev) joined = Buffer.concat(data.map((entry) => toBytes(entry.chunk, entry.encoding)));
  else if (encoding !== 'utf8') joined = toBytes(data, encoding);
  const state = stream._writableState;
  core.write(joined, state.ending && state.bufferedRequestCount === 0 && !core.sendsFile, callback);
}

class Http2Stream extends Duplex {
  /** @param {import('internal/http2/session_core').SessionCore} session */
  constructor(session) {
    super(duplexOptions);
    // Nothing is read ahead of the program, so that a server can tell a request that nobody reads.
    this._readableState.readingMore = true;
    /** @type {StreamCore} */
    this[kCore] = new StreamCore(this, session);
  }

  get aborted() {
    return this[kCore].aborted;
  }

  get bufferSize() {
    return this.writableLength;
  }

  get closed() {
    return this[kCore].closed;
  }

  get endAfterHeaders() {
    return this[kCore].endAfterHeaders;
  }

  get headRequest() {
    return this[kCore].headRequest;
  }

  get headersSent() {
    return this[kCore].headersSent;
  }

  get id() {
    return this[kCore].id || undefined;
  }

  get pending() {
    return this[kCore].id === 0;
  }

  get rstCode() {
    return this[kCore].rstCode;
  }

  get sentHeaders() {
    const core = this[kCore];
    core.sentHeaders ??= core.sentList && listToObject(core.sentList);
    return core.sentHeaders;
  }

  get sentInfoHeaders() {
    return this[kCore].sentInfoHeaders;
  }

  get sentTrailers() {
    return this[kCore].sentTrailers;
  }

  get session() {
    return this.destroyed ? undefined : this[kCore].session.owner;
  }

  get state() {
    const { id, session } = this[kCore];
    if (this.destroyed || id === 0 || session.id === 0) return {};
    const { phase, localEnded, remoteEnded, windowLeft } = ops.sessionStreamState(session.id, id);
    return {
      state: phase,
      weight: 16,
      sumDependencyWeight: 0,
      localClose: Number(localEnded),
      remoteClose: Number(remoteEnded),
      localWindowSize: windowLeft,
    };
  }

  /** @type {(chunk: any, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    writeData(this, chunk, encoding, callback);
  }

  /** @type {(entries: object[], callback: Function) => void} */
  _writev(entries, callback) {
    writeData(this, entries, '', callback);
  }

  /** @type {(chunk?: any, encoding?: any, callback?: Function) => this} */
  end(chunk, encoding, callback) {
    super.end(chunk, encoding, callback);
    const core = this[kCore];
    const state = this._writableState;
    // The end can share a frame with the write that has not left yet.
    if (core.onWritten !== undefined && state.ending && state.bufferedRequestCount === 0 && !core.sendsFile)
      core.endData();
    return this;
  }

  /** @param {Function} callback */
  _final(callback) {
    const core = this[kCore];
    if (core.id === 0) return void this.once('ready', () => this._final(callback));
    if (!core.sendsFile) core.endData();
    if (core.channels.bodySent?.hasSubscribers) core.channels.bodySent.publish({ stream: this });
    callback();
  }

  _read() {
    const core = this[kCore];
    core.didRead = true;
    this._readableState.readingMore = false;
    core.setPaused(false);
  }

  /** @type {(error: Error | null, callback: Function) => void} */
  _destroy(error, callback) {
    callback(this[kCore].destroy(error));
  }

  /** @type {(code?: number, callback?: Function) => void} */
  close(code = Code.NO_ERROR, callback = undefined) {
    validateUint32(code, 'code');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.closed) return;
    if (callback !== undefined) this.once('close', callback);
    this[kCore].close(code);
  }

  /** @param {object} [headers] */
  sendTrailers(headers) {
    const core = this[kCore];
    if (this.destroyed || core.closed) throw errors.INVALID_STREAM();
    if (core.trailers === 'sent') throw errors.TRAILERS_ALREADY_SENT();
    if (core.trailers !== 'wanted') throw errors.TRAILERS_NOT_READY();
    const list = toList(headers);
    const packed = pack(list, Pseudo.NONE, core.session.isStrict);
    core.trailers = 'sent';
    core.sentTrailers = listToObject(list);
    // Some browsers reject a block with no fields.
    core.dataEnded = false;
    if (packed.count === 0) core.endData();
    else core.sendHeaders(Block.TRAILERS, packed, true);
    core.settle();
  }

  priority() {
    const message = 'http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113';
    warnDeprecated(message, 'DEP0194');
    if (this.destroyed) throw errors.INVALID_STREAM();
  }

  /** @type {(milliseconds: number, callback?: Function) => this} */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    const core = this[kCore];
    core.timer ??= new InactivityTimer(this, () =>
      core.onWritten && core.isLive ? ops.sessionStreamState(core.session.id, core.id).bytesSent : 0,
    );
    core.timer.set(milliseconds, callback);
    return this;
  }

  _onTimeout() {
    if (!this.destroyed) this.emit('timeout');
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return this;
    const { closed, destroyed, state, _readableState: readableState, _writableState: writableState } = this;
    const fields = { id: this.id ?? '<pending>', closed, destroyed, state, readableState, writableState };
    return inspectAs('Http2Stream', fields, depth, options);
  }
}

module.exports = { Http2Stream };
