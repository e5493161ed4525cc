// Turns what Go reports of a session into the events of its objects.
'use strict';

const { setImmediate } = require('timers');
const { enterScope, exitScope } = require('internal/async_scope');
const { Block, Code, END_STREAM } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { unpack } = require('internal/http2/headers');
const { fromPairs } = require('internal/http2/settings');

const ops = binding('http2');

/** @typedef {import('internal/http2/session_core').SessionCore} SessionCore */
/** @typedef {import('internal/http2/stream_core').StreamCore} StreamCore */

/** The events after the kinds of block, as in internal/binding/http2/events.go. */
const DATA = 5;
const WRITTEN = 6;
const WANTS_TRAILERS = 7;
const CLOSED = 8;
const UNSENT = 9;
const SETTINGS = 10;
const PING = 11;
const GOAWAY = 12;
const ALTSVC = 13;
const ORIGINS = 14;
const FAILED = 15;
const WRITE_FAILED = 16;

const TOO_MANY_INVALID_FRAMES = -902;
const MISDIRECTED_REQUEST = 421;

/** @type {(core: StreamCore, headers: any, flags: number, raw: string[]) => void} */
function onResponse(core, headers, flags, raw) {
  const { stream, session, channels } = core;
  if (headers[':status'] === MISDIRECTED_REQUEST && session.encrypted) {
    session.originSet.delete(`${core.scheme}://${core.authority}`);
  }
  if (channels.finish.hasSubscribers) channels.finish.publish({ stream, headers, flags });
  stream.emit(core.id % 2 === 0 ? 'push' : 'response', headers, flags, raw);
}

/** @type {(core: StreamCore, kind: number, raw: string[], flags: number, sensitive?: string[]) => void} */
function onLaterBlock(core, kind, raw, flags, sensitive) {
  const headers = unpack(raw, sensitive);
  core.timing?.reach('timeToFirstHeader');
  if (kind === Block.RESPONSE) {
    onResponse(core, headers, flags, raw);
  } else if (kind === Block.TRAILERS) {
    core.stream.emit('trailers', headers, flags, raw);
  } else {
    if (headers[':status'] === 100) core.stream.emit('continue');
    core.stream.emit('headers', headers, flags, raw);
  }
  if (flags & END_STREAM && !core.stream.destroyed) core.endReading();
}

/** @param {StreamCore} core */
function onWantsTrailers(core) {
  if (core.closed || core.trailers !== 'expected') return;
  core.trailers = 'wanted';
  if (!core.stream.emit('wantTrailers')) core.stream.sendTrailers({});
}

/** @type {(core: StreamCore, frameType: number) => void} */
function onUnsent({ stream, session, id }, frameType) {
  stream.emit('frameError', frameType, Code.FRAME_SIZE_ERROR, id);
  setImmediate(() => {
    stream.close(Code.FRAME_SIZE_ERROR);
    session.owner.close();
  });
}

/** @type {(core: StreamCore, event: number, first: any, second: any, third: any) => void} */
function onStreamEvent(core, event, first, second, third) {
  core.timer?.restart();
  if (event === DATA) core.receive(first, second);
  else if (event === CLOSED) core.onClosed(first);
  else if (event === WRITTEN) core.finishWrite();
  else if (event === WANTS_TRAILERS) onWantsTrailers(core);
  else if (event === UNSENT) onUnsent(core, first);
  else onLaterBlock(core, event, first, second, third);
}

/** @type {Record<number, (session: SessionCore, id: number, first: any, second: any) => void>} */
const sessionHandlers = {
  [SETTINGS](session, _id, pairs, isAcknowledgement) {
    const name = isAcknowledgement ? 'localSettings' : 'remoteSettings';
    const settings = fromPairs(pairs);
    session[name] = settings;
    if (isAcknowledgement) session.outstanding.onSettingsAcknowledged(settings);
    session.owner.emit(name, settings);
  },
  [PING](session, _id, payload, isAcknowledgement) {
    if (isAcknowledgement) session.outstanding.onPingAcknowledged(payload);
    else session.owner.emit('ping', payload);
  },
  [GOAWAY](session, lastStreamID, code, debug) {
    session.goaway = { code, lastStreamID };
    session.owner.emit('goaway', code, lastStreamID, debug.length > 0 ? debug : undefined);
    if (code === Code.NO_ERROR) session.owner.close();
    else session.owner.destroy(errors.SESSION_ERROR(code), Code.NO_ERROR);
  },
  [ALTSVC](session, id, origin, value) {
    session.owner.emit('altsvc', value, origin, id);
  },
  [ORIGINS](session, _id, origins) {
    if (!session.encrypted) return;
    for (const origin of origins) session.originSet.add(origin);
    session.owner.emit('origin', origins);
  },
  [FAILED](session, _id, errno) {
    session.owner.destroy(errno === TOO_MANY_INVALID_FRAMES ? errors.TOO_MANY_INVALID_FRAMES() : errors.ERROR(errno));
  },
  [WRITE_FAILED](session, _id, errno) {
    session.socket.destroy(require('internal/errors/system').errnoError(errno, 'write'));
  },
};

/** @type {(session: SessionCore, event: number, id: number, first: any, second: any, third: any) => void} */
function dispatch(session, event, id, first, second, third) {
  if (session.id === 0) return;
  session.timer?.restart();
  if (event >= SETTINGS) {
    sessionHandlers[event](session, id, first, second);
  } else if (event === Block.REQUEST || event === Block.PROMISE) {
    if (session.closed) ops.sessionReset(session.id, id, Code.REFUSED_STREAM);
    else session.acceptStream(session, id, unpack(first, third), second, first);
  } else {
    const core = session.streams.get(id);
    if (core === undefined) return;
    enterScope(core.scope);
    onStreamEvent(core, event, first, second, third);
    exitScope(core.scope);
  }
}

module.exports = { dispatch };
