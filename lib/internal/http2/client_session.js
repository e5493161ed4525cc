// A client's session and its streams.
'use strict';

const { AbortError } = require('internal/errors');
const errors = require('internal/http2/errors');
const { Pseudo, pack, putIn, toList, validateOptionalObject, valueIn } = require('internal/http2/headers');
const { clientChannels } = require('internal/http2/reporting');
const { Http2Session } = require('internal/http2/session');
const { Http2Stream } = require('internal/http2/stream');
const { kCore } = require('internal/http2/stream_core');
const { warnDeprecated } = require('internal/util/deprecate');
const { validateAbortSignal, validateBoolean, validateNumber } = require('internal/validators');

const ops = binding('http2');

/** @typedef {import('internal/http2/session_core').SessionCore} SessionCore */
/** @typedef {import('internal/http2/stream_core').StreamCore} StreamCore */
/** @typedef {import('internal/http2/headers').HeaderList} HeaderList */

const noOptions = {};

class ClientHttp2Stream extends Http2Stream {
  /** @param {SessionCore} session */
  constructor(session) {
    super(session);
    this[kCore].headersSent = true;
  }
}

/** @type {SessionCore['acceptStream']} */
function acceptPush(session, id, headers, flags, raw) {
  const stream = new ClientHttp2Stream(session);
  session.register(stream[kCore], id);
  stream[kCore].dataEnded = true;
  stream.end();
  clientChannels.created.publish({ stream, headers });
  clientChannels.start.publish({ stream, headers });
  session.owner.emit('stream', stream, headers, flags, raw);
}

/** @param {any} options */
function validateRequestOptions(options) {
  validateOptionalObject(options, 'options');
  if (options.weight !== undefined) warnDeprecated('Priority signaling has been deprecated as of RFC 9113.', 'DEP0194');
  if (options.parent !== undefined) validateNumber(options.parent, 'options.parent', 0);
  for (const name of ['exclusive', 'silent', 'endStream']) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  }
  if (options.signal) validateAbortSignal(options.signal, 'options.signal');
}

/** @type {(list: HeaderList) => void} */
function validateConnect(list) {
  if (valueIn(list, ':authority') === undefined) throw errors.CONNECT_AUTHORITY();
  if (valueIn(list, ':scheme') !== undefined) throw errors.CONNECT_SCHEME();
  if (valueIn(list, ':path') !== undefined) throw errors.CONNECT_PATH();
}

/**
 * Adds the pseudo-headers that a request lacks.
 * @type {(list: HeaderList, scheme: string, authority: string) => void}
 */
function completeRequest(list, scheme, authority) {
  if (valueIn(list, ':method') === undefined) putIn(list, ':method', 'GET');
  else if (valueIn(list, ':method') === 'CONNECT' && valueIn(list, ':protocol') === undefined)
    return validateConnect(list);
  if ((valueIn(list, ':authority') ?? valueIn(list, 'host')) === undefined) putIn(list, ':authority', authority);
  if (valueIn(list, ':scheme') === undefined) putIn(list, ':scheme', scheme);
  if (valueIn(list, ':path') === undefined) putIn(list, ':path', '/');
}

/** @type {(core: StreamCore, packed: import('internal/http2/headers').PackedHeaders) => void} */
function sendRequest(core, { text, count }) {
  const { session, stream } = core;
  if (session.closed) return void stream.destroy(errors.GOAWAY_SESSION());
  const id = ops.sessionRequest(session.id, text, count, core.dataEnded);
  if (id < 0) return void stream.destroy(errors.OUT_OF_STREAMS());
  session.register(core, id);
  core.touch();
  stream.emit('ready');
  if (clientChannels.start.hasSubscribers) clientChannels.start.publish({ stream, headers: stream.sentHeaders });
}

/** @type {(core: StreamCore, packed: import('internal/http2/headers').PackedHeaders) => void} */
function sendOnceConnected(core, packed) {
  const { session, stream } = core;
  session.pendingStreams.add(core);
  stream.cork();
  session.whenConnected(() => {
    if (!session.pendingStreams.delete(core)) return;
    sendRequest(core, packed);
    stream.uncork();
  });
}

/** @type {(stream: any, error: Error) => void} */
function failSoon(stream, error) {
  process.nextTick(() => stream.destroy(error));
}

/** @type {(stream: any, signal: any) => void} */
function destroyOnAbort(stream, signal) {
  const abort = () => stream.destroy(new AbortError(undefined, { cause: signal.reason }));
  if (signal.aborted) return void abort();
  const listening = require('internal/events/abort_listener').addAbortListener(signal, abort);
  stream.once('close', listening[Symbol.dispose]);
}

class ClientHttp2Session extends Http2Session {
  #scheme;
  #authority;

  /**
   * @param {any} options
   * @param {any} socket
   * @param {string} scheme
   * @param {string} authority
   */
  constructor(options, socket, scheme, authority) {
    super(false, options, socket, acceptPush);
    this.#scheme = scheme;
    this.#authority = authority;
  }

  /** @type {(headers?: object, options?: any) => ClientHttp2Stream} */
  request(headers, options = noOptions) {
    const session = this[kCore];
    const list = toList(headers, true);
    completeRequest(list, this.#scheme, this.#authority);
    if (options !== noOptions) validateRequestOptions(options);
    const packed = pack(list, Pseudo.REQUEST, session.isStrict);

    const stream = new ClientHttp2Stream(session);
    const core = stream[kCore];
    const method = valueIn(list, ':method');
    core.sentList = list;
    core.scheme = valueIn(list, ':scheme');
    core.authority = valueIn(list, ':authority');
    core.dataEnded = options.endStream ?? (method === 'GET' || method === 'HEAD' || method === 'DELETE');
    if (options.waitForTrailers) core.trailers = 'expected';
    if (clientChannels.created.hasSubscribers) clientChannels.created.publish({ stream, headers: stream.sentHeaders });
    if (options.signal) destroyOnAbort(stream, options.signal);
    if (stream.destroyed) return stream;
    if (session.destroyed) failSoon(stream, errors.INVALID_SESSION());
    else if (session.closed) failSoon(stream, errors.GOAWAY_SESSION());
    else if (session.connecting) sendOnceConnected(core, packed);
    else sendRequest(core, packed);
    if (core.dataEnded) stream.end();
    return stream;
  }
}

module.exports = { ClientHttp2Session };
