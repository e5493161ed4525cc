// The channel between a parent and a forked child: send(), disconnect() and the 'message' event, at either end.
// What goes over it is what Node sends, so the other end may be Node.
'use strict';

const EventEmitter = require('events');
const { ERR_IPC_CHANNEL_CLOSED, ERR_IPC_DISCONNECTED } = require('internal/child_process/errors');
const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { errnoError } = require('internal/errors/system');
const { Pipe } = require('internal/net/stream_handle');
const { validateObject } = require('internal/validators');

/** @typedef {(error: Error | null) => void} SendCallback */
/** @typedef {{ keepOpen?: boolean, swallowErrors?: boolean }} SendOptions */

/** send() returns false once this many bytes wait to be written. */
const HIGH_WATER_MARK = 128 * 1024;
const SENDABLE_TYPES = ['string', 'object', 'number', 'boolean'];

const handles = () => require('internal/child_process/handles');

/** @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);

/** What programs see as `channel`. */
class Control extends EventEmitter {
  #pipe;
  #users = 0;
  #setByProgram = false;

  /** @param {InstanceType<typeof Pipe>} pipe */
  constructor(pipe) {
    super();
    this.#pipe = pipe;
  }

  get fd() {
    return this.#pipe.id === 0 ? undefined : this.#pipe.fd;
  }

  ref() {
    this.#setByProgram = true;
    this.#pipe.ref();
  }

  unref() {
    this.#setByProgram = true;
    this.#pipe.unref();
  }

  refCounted() {
    if (++this.#users === 1 && !this.#setByProgram) this.#pipe.ref();
  }

  unrefCounted() {
    if (--this.#users === 0 && !this.#setByProgram) this.#pipe.unref();
  }
}

class Channel {
  #target;
  /** @type {{ encode(message: unknown): any, decode(chunk: Buffer): any[] }} */
  #codec;
  #onClosed;
  #pipe = new Pipe(true);
  #writing = 0;
  #closing = false;
  /** The handles that the other end has not acknowledged, and the messages sent behind them. */
  #handlesInFlight = 0;
  #behindHandles = 0;
  /** The callbacks of those messages. @type {Function[]} */
  #afterHandles = [];
  /**
   * Messages that came before any listener.
   * @type {[unknown, unknown][]}
   */
  #unheard = [];

  /**
   * @param {any} target the process object or a ChildProcess
   * @param {number} fd
   * @param {string | undefined} serialization
   * @param {() => void} [onClosed]
   */
  constructor(target, fd, serialization, onClosed) {
    const Codec =
      serialization === 'advanced'
        ? require('internal/child_process/advanced_codec')
        : require('internal/child_process/json_codec');
    this.#target = target;
    this.#codec = new Codec();
    this.#onClosed = onClosed;
    this.#pipe.open(fd);
    this.#pipe.ondata = (chunk) => this.#receive(chunk);
    this.#pipe.onend = () => this.#close();
    this.#pipe.readStart();
    if (target === process) this.#pipe.unref();
    target.channel = new Control(this.#pipe);
    target.connected = true;
    target.on('newListener', (/** @type {string} */ name) => {
      if (name === 'message' && this.#unheard.length > 0) process.nextTick(() => this.#replay());
    });
  }

  /** @param {Buffer} chunk */
  #receive(chunk) {
    // A tick each, so that a listener that throws loses none of the others.
    for (const message of this.#codec.decode(chunk)) {
      if (message?.cmd === 'NODE_HANDLE') this.#receiveHandle(message);
      else if (message?.cmd === 'NODE_HANDLE_ACK') this.#acknowledged();
      else process.nextTick(this.#deliver, message, undefined);
    }
  }

  /** @param {any} envelope */
  #receiveHandle(envelope) {
    const fd = this.#pipe.takeDescriptor();
    this.#write({ cmd: 'NODE_HANDLE_ACK' }, -1, () => {});
    handles().unpack(this.#target, envelope, fd, (/** @type {unknown} */ handle) => {
      process.nextTick(this.#deliver, envelope.msg, handle);
    });
  }

  #acknowledged() {
    if (--this.#handlesInFlight > 0) return;
    this.#behindHandles = 0;
    for (const callback of this.#afterHandles.splice(0)) process.nextTick(callback);
    this.#closeIfDone();
  }

  #deliver = (/** @type {unknown} */ message, /** @type {unknown} */ handle) => {
    if (isInternal(message)) this.#target.emit('internalMessage', message, handle);
    else if (this.#unheard.length > 0 || this.#target.listenerCount('message') === 0)
      this.#unheard.push([message, handle]);
    else this.#target.emit('message', message, handle);
  };

  #replay() {
    const waiting = this.#unheard.splice(0);
    for (const [message, handle] of waiting) this.#deliver(message, handle);
  }

  /** @type {(message: unknown, handle: any, options: SendOptions, callback?: SendCallback) => boolean} */
  send(message, handle, options, callback) {
    if (!this.#target.connected) {
      this.#report(ERR_IPC_CHANNEL_CLOSED(), callback);
      return false;
    }
    if (message === undefined) throw ERR_MISSING_ARGS('message');
    if (!SENDABLE_TYPES.includes(typeof message)) throw ERR_INVALID_ARG_TYPE('message', SENDABLE_TYPES, message);
    let done = callback ?? (options.swallowErrors ? () => {} : undefined);
    if (this.#handlesInFlight > 0) {
      this.#behindHandles++;
      if (callback)
        done = (error) =>
          error || this.#handlesInFlight === 0 ? callback(error) : this.#afterHandles.push(() => callback(null));
    }
    const parcel = handle ? handles().pack(this.#target, handle, options) : undefined;
    if (parcel === undefined) {
      this.#write(message, -1, done);
    } else if (this.#write({ cmd: 'NODE_HANDLE', ...parcel.label, msg: message }, parcel.fd, done)) {
      this.#handlesInFlight++;
      parcel.release?.();
    }
    return this.#behindHandles <= 1 && (this.#writing === 0 || this.#pipe.writeQueueSize < HIGH_WATER_MARK);
  }

  /**
   * Returns whether the message is on its way.
   * @type {(message: unknown, fd: number, callback?: SendCallback) => boolean}
   */
  #write(message, fd, callback) {
    const data = this.#codec.encode(message);
    const status = fd < 0 ? this.#pipe.write(data) : this.#pipe.writeWithDescriptor(data, fd);
    if (status <= 0) {
      this.#report(status === 0 ? null : errnoError(status, 'write'), callback);
      return status === 0;
    }
    this.#writing++;
    this.#pipe.afterWrite(status, (outcome) => {
      this.#writing--;
      if (callback) this.#report(outcome === 0 ? null : errnoError(outcome, 'write'), callback);
      this.#closeIfDone();
    });
    return true;
  }

  /** @type {(error: Error | null, callback?: SendCallback) => void} */
  #report(error, callback) {
    if (callback) process.nextTick(callback, error);
    else if (error) process.nextTick(() => this.#target.emit('error', error));
  }

  /** Closes the channel once what was sent has gone. */
  disconnect() {
    if (!this.#target.connected) {
      this.#target.emit('error', ERR_IPC_DISCONNECTED());
      return;
    }
    this.#target.connected = false;
    this.#closing = true;
    this.#closeIfDone();
  }

  #closeIfDone() {
    if (!this.#closing || this.#writing > 0 || this.#handlesInFlight > 0) return;
    this.#target.channel = null;
    process.nextTick(() => this.#close());
  }

  #close() {
    if (this.#pipe.id === 0) return;
    this.#pipe.close();
    this.#handlesInFlight = 0;
    for (const callback of this.#afterHandles.splice(0)) process.nextTick(callback);
    this.#target.connected = false;
    this.#target.channel = null;
    process.nextTick(() => this.#target.emit('disconnect'));
    if (this.#onClosed) process.nextTick(this.#onClosed);
  }
}

/** @type {(target: any, fd: number, serialization: string | undefined, onClosed?: () => void) => void} */
function attachChannel(target, fd, serialization, onClosed) {
  const channel = new Channel(target, fd, serialization, onClosed);
  target.disconnect = () => channel.disconnect();
  /** @type {(message: unknown, handle?: any, options?: any, callback?: any) => boolean} */
  target.send = (message, handle, options, callback) => {
    if (typeof handle === 'function') return channel.send(message, undefined, {}, handle);
    if (typeof options === 'function') return channel.send(message, handle, {}, options);
    if (options !== undefined) validateObject(options, 'options');
    return channel.send(message, handle, options ?? {}, typeof callback === 'function' ? callback : undefined);
  };
}

module.exports = { attachChannel };
