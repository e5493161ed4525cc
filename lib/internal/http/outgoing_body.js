// How an outgoing message's body reaches its socket: in one op where that is possible, or else by the socket's stream.
'use strict';

const { Buffer } = require('buffer');
const { canSendDirectly, sendChunkDirectly, sendDirectly } = require('internal/http/direct');
const { Gathered, isUtf8 } = require('internal/http/gathered');
const { ERR_STREAM_DESTROYED } = require('internal/streams/errors');
const { nextTick } = require('internal/tasks/ticks');

const kNeedDrain = Symbol('needDrain');
const kFlushed = Symbol('flushed');
const kEndCallbacks = Symbol('endCallbacks');
const kGathered = Symbol('gathered');
/** How much of the body is on its way that the socket's stream does not count. */
const kUncounted = Symbol('uncounted');
/** The server's connection, which hears of a response's progress before any listener does. */
const kConnection = Symbol('connection');

/**
 * OutgoingMessage's own _send and _writeRaw. A message that has others must have them called.
 * @type {{ _send?: Function, _writeRaw?: Function }}
 */
const ownMethods = { _send: undefined, _writeRaw: undefined };

/** @type {(chunk: any, encoding?: string) => number} */
const sizeOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.length);

/** @param {any} message */
const ownsSocket = (message) => message.socket?._httpMessage === message;

/**
 * Tells a message that waits for it that there is room to write again.
 * @param {any} message
 */
function announceDrain(message) {
  if (!message?.[kNeedDrain] || message.finished) return;
  message[kNeedDrain] = false;
  message.emit('drain');
}

/** @type {(message: any, body: any) => boolean} */
function isDirect(message, body) {
  if (!ownsSocket(message) || message.outputData.length > 0) return false;
  const isPlain = message._send === ownMethods._send && message._writeRaw === ownMethods._writeRaw;
  return isPlain && canSendDirectly(message.socket, body);
}

/** @type {(message: any, body: any, ending: string, done: (subject: any, error?: Error) => void, subject: unknown) => void} */
function sendAtOnce(message, body, ending, done, subject) {
  const head = message._headerSent ? '' : message._header;
  message._headerSent = true;
  const tail = ending === '' ? undefined : ending;
  if (message.chunkedEncoding && body !== undefined) sendChunkDirectly(message.socket, head, body, tail, done, subject);
  else sendDirectly(message.socket, head, body, tail, done, subject);
}

/** @type {(message: any, pieces: any[], encoding: string | undefined, callback?: Function) => boolean} */
function sendChunk(message, pieces, encoding, callback) {
  const size = message.chunkedEncoding ? pieces.reduce((sum, piece) => sum + sizeOf(piece, encoding), 0) : 0;
  if (size === 0) return message._send(pieces[0], encoding, callback);
  message._send(`${size.toString(16)}\r\n`, 'latin1');
  for (const piece of pieces) message._send(piece, encoding);
  return message._send('\r\n', 'latin1', callback);
}

/**
 * Returns whether there is room for more. The writes of one tick leave together.
 * @type {(message: any, chunk: any, encoding: string | undefined, callback?: Function) => boolean}
 */
function writeBody(message, chunk, encoding, callback) {
  const { socket } = message;
  let hasRoom;
  if (message.chunkedEncoding && ownsSocket(message) && socket.writable) {
    gather(message, chunk, encoding, callback);
    hasRoom = message.writableLength < message.writableHighWaterMark;
  } else {
    if (socket && !socket.writableCorked) {
      socket.cork();
      nextTick(uncork, socket);
    }
    sendGathered(message);
    hasRoom = sendChunk(message, [chunk], encoding, callback);
  }
  if (!hasRoom) message[kNeedDrain] = true;
  return hasRoom;
}

/** @param {any} socket */
const uncork = (socket) => socket.uncork();

/** @type {(message: any, chunk: any, encoding: string | undefined, callback?: Function) => void} */
function gather(message, chunk, encoding, callback) {
  if (message[kGathered] === undefined) {
    message[kGathered] = new Gathered(message);
    nextTick(sendGathered, message);
  }
  const gathered = message[kGathered];
  const before = gathered.length;
  gathered.add(chunk, encoding, callback);
  message[kUncounted] += gathered.length - before;
}

/**
 * @param {any} message
 * @param {string} [ending] the last chunk, if the message has ended
 */
function sendGathered(message, ending = '') {
  /** @type {Gathered | undefined} */
  const gathered = message[kGathered];
  if (gathered === undefined) return;
  message[kGathered] = undefined;
  const { socket } = message;
  const pieces = gathered.take();
  const done = ending === '' ? afterGathered : afterLastGathered;
  if (pieces.length === 1 && isDirect(message, pieces[0])) {
    sendAtOnce(message, gathered.length > 0 ? pieces[0] : undefined, ending, done, gathered);
  } else if (socket?.destroyed) {
    nextTick(afterGathered, gathered, ERR_STREAM_DESTROYED('write'));
  } else {
    const callback = (/** @type {Error} */ error) => done(gathered, error);
    message[kUncounted] -= gathered.length;
    gathered.length = 0;
    socket?.cork();
    sendChunk(message, pieces, undefined, ending === '' ? callback : undefined);
    if (ending !== '') message._send(ending, 'latin1', callback);
    socket?.uncork();
  }
}

/** @type {(gathered: Gathered, error?: Error) => void} */
function afterGathered(gathered, error) {
  const { message } = gathered;
  message[kUncounted] -= gathered.length;
  if (!error && message[kNeedDrain] && message.writableLength === 0) announceDrain(message);
  gathered.report(error ?? null);
}

/** @type {(gathered: Gathered, error?: Error) => void} */
function afterLastGathered(gathered, error) {
  afterGathered(gathered, error);
  afterLastWrite(gathered.message, error);
}

/** @param {string} trailer */
const lastChunk = (trailer) => (trailer === '' ? '0\r\n\r\n' : `0\r\n${trailer}\r\n`);

/** @type {(message: any, body: any, encoding: string | undefined) => void} */
function endBody(message, body, encoding) {
  const { socket } = message;
  const ending = message.chunkedEncoding && message._hasBody ? lastChunk(message._trailer) : '';
  if (message[kGathered] !== undefined) {
    if (body !== undefined) gather(message, body, encoding);
    sendGathered(message, ending);
  } else if (isUtf8(encoding) && isDirect(message, body)) {
    sendAtOnce(message, body, ending, afterLastWrite, message);
    return;
  } else {
    socket?.cork();
    endThroughStream(message, body, encoding, ending);
  }
  for (let corks = socket ? (socket.writableCorked ?? 1) : 0; corks > 0; corks--) socket.uncork();
}

/** @type {(message: any, body: any, encoding: string | undefined, ending: string) => void} */
function endThroughStream(message, body, encoding, ending) {
  const done = (/** @type {Error} */ error) => afterLastWrite(message, error);
  if (body !== undefined) sendChunk(message, [body], encoding);
  else if (ending === '' && message._headerSent && message.writableLength === 0) return nextTick(done);
  message._send(ending, 'latin1', done);
}

/** @type {(message: any, callback: Function) => void} */
function awaitFlush(message, callback) {
  message[kEndCallbacks] ??= [];
  message[kEndCallbacks].push(callback);
}

/** @type {(message: any, error: Error | null) => void} */
function runEndCallbacks(message, error) {
  if (message[kEndCallbacks] !== undefined) for (const callback of message[kEndCallbacks].splice(0)) callback(error);
}

/** @type {(message: any, error?: Error) => void} */
function afterLastWrite(message, error) {
  if (error || message.socket?._hadError) {
    runEndCallbacks(message, error ?? message.socket.errored ?? ERR_STREAM_DESTROYED('end'));
    return;
  }
  message[kFlushed] = true;
  runEndCallbacks(message, null);
  message[kConnection]?.onResponseFinished(message);
  message.emit('finish');
}

module.exports = {
  announceDrain,
  awaitFlush,
  endBody,
  kConnection,
  kEndCallbacks,
  kFlushed,
  kGathered,
  kNeedDrain,
  kUncounted,
  ownMethods,
  ownsSocket,
  sendGathered,
  sizeOf,
  writeBody,
};
