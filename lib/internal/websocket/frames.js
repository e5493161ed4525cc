// WebSocket frames, as a client writes and reads them (RFC 6455, section 5).
'use strict';

const { Buffer } = require('buffer');
const { applyMask } = require('internal/websocket/mask');

const Opcode = { CONTINUATION: 0, TEXT: 1, BINARY: 2, CLOSE: 8, PING: 9, PONG: 10 };
const Status = { NORMAL: 1000, PROTOCOL: 1002, NONE: 1005, ABNORMAL: 1006, BAD_DATA: 1007, TOO_BIG: 1009 };

// The bits of a frame's first byte, and then of its second.
const FINAL = 0x80;
const COMPRESSED = 0x40;
const RESERVED = 0x30;
const CONTROL = 0x08;
const MASKED = 0x80;

const MAX_SHORT_LENGTH = 125;
const MAX_MESSAGE_SIZE = 128 * 1024 * 1024;
const MAX_FRAGMENTS = 128 * 1024;

/** @type {(status: number, message: string) => CodedError} */
const violation = (status, message) => Object.assign(new Error(message), { status });

/** @type {Buffer} */
let randomBytes = Buffer.alloc(0);
let randomUsed = 0;

function nextKey() {
  if (randomUsed === randomBytes.length) {
    randomBytes = binding('http').random(4096);
    randomUsed = 0;
  }
  randomUsed += 4;
  return randomBytes.readInt32LE(randomUsed - 4);
}

/** @type {(opcode: number, payload: string | Uint8Array, size: number) => Buffer} */
function encodeFrame(opcode, payload, size) {
  let extra = size > MAX_SHORT_LENGTH ? 2 : 0;
  if (size > 0xffff) extra = 8;
  const start = 6 + extra;
  const frame = Buffer.allocUnsafe(start + size);
  const key = nextKey();
  frame[0] = FINAL | opcode;
  frame[1] = MASKED | (extra === 0 ? size : MAX_SHORT_LENGTH + (extra === 2 ? 1 : 2));
  if (extra === 2) frame.writeUInt16BE(size, 2);
  else if (extra === 8) frame.writeBigUInt64BE(BigInt(size), 2);
  frame.writeInt32LE(key, start - 4);
  if (typeof payload === 'string') frame.write(payload, start);
  else frame.set(payload, start);
  applyMask(frame, start, key);
  return frame;
}

class FrameReader {
  /** @type {Buffer[]} */
  #held = [];
  #heldSize = 0;
  /** How much must be held before another frame can be whole. */
  #needed = 0;
  /** @type {Buffer[]} */
  #fragments = [];
  #messageSize = 0;
  /** The first byte of the message that is under way, or zero. */
  #opening = 0;
  #allowsCompression;
  #deliver;

  /**
   * @param {boolean} allowsCompression
   * @param {(opcode: number, payload: Buffer, compressed: boolean) => boolean} deliver gets each message and control
   *   frame, and returns whether to go on
   */
  constructor(allowsCompression, deliver) {
    this.#allowsCompression = allowsCompression;
    this.#deliver = deliver;
  }

  /**
   * Throws a violation.
   * @param {Buffer} chunk
   */
  push(chunk) {
    let data = chunk;
    if (this.#heldSize > 0) {
      this.#held.push(chunk);
      this.#heldSize += chunk.length;
      if (this.#heldSize < this.#needed) return;
      data = Buffer.concat(this.#held.splice(0));
      this.#heldSize = 0;
    }
    for (let at = 0; at < data.length; ) {
      const next = this.#readFrame(data, at);
      if (next > data.length) {
        this.#held.push(data.subarray(at));
        this.#heldSize = data.length - at;
        this.#needed = next - at;
      }
      at = next;
    }
  }

  /**
   * Returns where the next frame begins, or at the least how far this one reaches.
   * @type {(data: Buffer, at: number) => number}
   */
  #readFrame(data, at) {
    if (at + 2 > data.length) return at + 2;
    const first = data[at];
    let size = data[at + 1];
    let start = at + 2;
    this.#check(first, size);
    if (size > MAX_SHORT_LENGTH) {
      const isLong = size === MAX_SHORT_LENGTH + 2;
      start += isLong ? 8 : 2;
      if (start > data.length) return start;
      size = isLong ? Number(data.readBigUInt64BE(at + 2)) : data.readUInt16BE(at + 2);
    }
    if (this.#messageSize + size > MAX_MESSAGE_SIZE || this.#fragments.length === MAX_FRAGMENTS) {
      throw violation(Status.TOO_BIG, 'Payload size exceeds maximum allowed size');
    }
    const end = start + size;
    return end > data.length || this.#accept(first, data.subarray(start, end)) ? end : data.length;
  }

  /** @type {(first: number, second: number) => void} */
  #check(first, second) {
    const opcode = first & 15;
    const opens = opcode === Opcode.TEXT || opcode === Opcode.BINARY;
    let problem;
    if (second & MASKED) problem = 'Frame cannot be masked';
    else if ((opcode & 7) > 2) problem = 'Invalid opcode received';
    else if (first & RESERVED) problem = 'RSV1, RSV2, RSV3 must be clear';
    else if (first & COMPRESSED && !(opens && this.#allowsCompression)) problem = 'Expected RSV1 to be clear.';
    else if (opcode & CONTROL) {
      if (second > MAX_SHORT_LENGTH || !(first & FINAL)) problem = 'Control frame either too large or fragmented';
    } else if (opens === (this.#opening !== 0)) {
      problem = opens ? 'Expected continuation frame' : 'Unexpected continuation frame';
    }
    if (problem !== undefined) throw violation(Status.PROTOCOL, problem);
  }

  /** @type {(first: number, payload: Buffer) => boolean} */
  #accept(first, payload) {
    if (first & CONTROL) return this.#deliver(first & 15, payload, false);
    const opening = this.#opening || first;
    if (!(first & FINAL)) {
      this.#opening = opening;
      this.#fragments.push(payload);
      this.#messageSize += payload.length;
      return true;
    }
    const whole = this.#opening === 0 ? payload : Buffer.concat([...this.#fragments.splice(0), payload]);
    this.#opening = this.#messageSize = 0;
    return this.#deliver(opening & 15, whole, (opening & COMPRESSED) !== 0);
  }
}

module.exports = { FrameReader, MAX_MESSAGE_SIZE, Opcode, Status, encodeFrame, violation };
