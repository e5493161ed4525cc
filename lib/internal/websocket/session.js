// An open WebSocket connection: messages each way, pings, and the closing handshake.
'use strict';

const { Buffer } = require('buffer');
const { isUtf8 } = require('internal/buffer/analysis');
const { canSendDirectly, sendDirectly } = require('internal/http/direct');
const { clearTimeout, setUnrefTimeout } = require('internal/timers/timeout');
const { FrameReader, Opcode, Status, encodeFrame, violation } = require('internal/websocket/frames');

/** How long a server may take to close the connection once either side has asked. */
const CLOSE_TIMEOUT = 30_000;

/**
 * @typedef {object} Owner
 * @property {(data: string | Buffer) => void} onMessage
 * @property {() => void} onClosing
 * @property {(code: number, reason: string, failure: Error | undefined) => void} onClosed
 */

/** @param {number} code */
const mayBeSent = (code) =>
  (code >= 1000 && code <= 1014 && (code < 1004 || code > 1006)) || (code >= 3000 && code < 5000);

/** @param {Buffer} bytes */
function toText(bytes) {
  const text = bytes.toString();
  if (text.includes('\ufffd') && !isUtf8(bytes))
    throw violation(Status.BAD_DATA, 'Received invalid UTF-8 in text frame.');
  return text;
}

class Session {
  /** The bytes of messages that the socket has not yet taken. */
  buffered = 0;
  #socket;
  #owner;
  #frames;
  /** @type {import('internal/websocket/inflater').Inflater | undefined} */
  #inflater;
  /**
   * Settles once a Blob, and all that was sent after it, is out.
   * @type {Promise<void> | undefined}
   */
  #backlog;
  /** @type {Buffer | undefined} */
  #latestPing;
  #reading = true;
  #closing = false;
  #closure = { code: Status.ABNORMAL, reason: '' };
  /** @type {Error | undefined} */
  #failure;
  /** @type {any} */
  #closeTimer;

  /**
   * @param {any} socket
   * @param {string} extensions
   * @param {Owner} owner
   */
  constructor(socket, extensions, owner) {
    this.#socket = socket;
    this.#owner = owner;
    if (extensions !== '') this.#inflater = new (require('internal/websocket/inflater').Inflater)(extensions);
    this.#frames = new FrameReader(extensions !== '', (opcode, payload, compressed) => {
      this.#receive(opcode, compressed ? this.#inflater.inflate(payload) : payload);
      return this.#reading;
    });
  }

  /** @param {Buffer} rest what came with the handshake */
  start(rest) {
    const socket = this.#socket;
    if (rest.length > 0) socket.unshift(rest);
    socket.on('data', (/** @type {Buffer} */ chunk) => this.#read(chunk)).on('end', () => socket.destroySoon());
    socket.on('error', (/** @type {Error} */ error) => {
      this.#failure ??= error;
    });
    socket.on('close', () => {
      const { code, reason } = this.#closure;
      clearTimeout(this.#closeTimer);
      this.#owner.onClosed(code, reason, code === Status.ABNORMAL ? (this.#failure ?? new Error('')) : undefined);
    });
    socket.resume();
  }

  /** @param {Buffer} chunk */
  #read(chunk) {
    try {
      if (this.#reading) this.#frames.push(chunk);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {CodedError} error */
  #fail(error) {
    this.#failure ??= error;
    this.#reading = false;
    this.#backlog = undefined;
    this.close(error.status ?? Status.PROTOCOL, '');
    this.#socket.destroySoon();
  }

  /** @type {(opcode: number, payload: Buffer) => void} */
  #receive(opcode, payload) {
    if (opcode === Opcode.TEXT) this.#owner.onMessage(toText(payload));
    else if (opcode === Opcode.BINARY) this.#owner.onMessage(payload);
    else if (opcode === Opcode.CLOSE) this.#receiveClose(payload);
    else if (opcode === Opcode.PING && !this.#closing) this.#answerPing(payload);
  }

  /** @param {Buffer} payload */
  #answerPing(payload) {
    const waiting = this.#latestPing !== undefined;
    this.#latestPing = payload;
    const answer = () => {
      this.#write(encodeFrame(Opcode.PONG, this.#latestPing, this.#latestPing.length), 0);
      this.#latestPing = undefined;
    };
    // A server that pings and does not read is owed only the last answer.
    if (waiting) return;
    if (this.#socket.writableNeedDrain) this.#socket.once('drain', answer);
    else answer();
  }

  /** @param {Buffer} payload */
  #receiveClose(payload) {
    const code = payload.length < 2 ? Status.NONE : payload.readUInt16BE(0);
    if (payload.length > 0 && !mayBeSent(code)) throw violation(Status.PROTOCOL, 'Invalid status code');
    this.#closure = { code, reason: toText(payload.subarray(2)) };
    this.#reading = false;
    this.close(payload.length > 0 ? code : undefined, '');
  }

  /** @type {(frame: Buffer, size: number) => void} */
  #write(frame, size) {
    const socket = this.#socket;
    // Control frames go by the stream, whose buffer tells when the server has stopped reading.
    if (size > 0 && canSendDirectly(socket, frame)) sendDirectly(socket, '', frame, undefined, this.#afterWrite, size);
    else if (socket.writable) socket.write(frame, () => this.#afterWrite(size));
  }

  #afterWrite = (/** @type {number} */ size) => {
    this.buffered -= size;
  };

  /** @type {(frame: Buffer | Promise<Buffer>, size: number) => void} */
  #writeInTurn(frame, size) {
    if (this.#backlog === undefined && !(frame instanceof Promise)) {
      this.#write(frame, size);
      return;
    }
    const turn = Promise.all([frame, this.#backlog]).then(
      ([ready]) => {
        if (this.#backlog === turn) this.#backlog = undefined;
        this.#write(ready, size);
      },
      (error) => this.#fail(error),
    );
    this.#backlog = turn;
  }

  /** @param {any} data a string, bytes or a Blob */
  send(data) {
    const isText = typeof data === 'string';
    const size = isText ? Buffer.byteLength(data) : (data.length ?? data.size);
    const opcode = isText ? Opcode.TEXT : Opcode.BINARY;
    this.buffered += size;
    if (isText || ArrayBuffer.isView(data))
      this.#writeInTurn(encodeFrame(opcode, /** @type {any} */ (data), size), size);
    else
      this.#writeInTurn(
        data.bytes().then((/** @type {Uint8Array} */ bytes) => encodeFrame(opcode, bytes, size)),
        size,
      );
  }

  /** @type {(code: number | undefined, reason: string) => void} */
  close(code, reason) {
    if (this.#closing) return;
    this.#closing = true;
    const payload = Buffer.from(code === undefined ? '' : `..${reason}`);
    if (code !== undefined) payload.writeUInt16BE(code);
    this.#writeInTurn(encodeFrame(Opcode.CLOSE, payload, payload.length), 0);
    this.#closeTimer = setUnrefTimeout(() => this.#socket.destroy(), CLOSE_TIMEOUT);
    this.#owner.onClosing();
  }
}

module.exports = { Session };
