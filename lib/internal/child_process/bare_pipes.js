// The three pipes of exec and execFile, read without streams until the program asks for one, as few do.
'use strict';

const { Pipe } = require('internal/net/stream_handle');

const kBarePipes = Symbol('barePipes');

/** @type {PropertyDescriptorMap} */
const STREAM_ACCESSORS = {};
for (const name of ['stdin', 'stdout', 'stderr', 'stdio']) {
  STREAM_ACCESSORS[name] = {
    enumerable: true,
    configurable: true,
    get() {
      this[kBarePipes].makeStreams();
      return this[name];
    },
    set(value) {
      this[kBarePipes].makeStreams();
      this[name] = value;
    },
  };
}

class Output extends Pipe {
  /** @type {Buffer[]} */
  chunks = [];
  size = 0;
  /** Zero or an errno, once the data has ended. @type {number | undefined} */
  ending;
}

/**
 * @this {any}
 * @param {Buffer} chunk
 */
function onData(chunk) {
  this.chunks.push(chunk);
  this.size += chunk.length;
  if (this.size > this.owner.limit) this.owner.makeStreams();
}

/**
 * @this {any}
 * @param {number} status
 */
function onEnd(status) {
  this.ending = status;
  this.owner.noteEnd(status);
}

class BarePipes {
  /** With more bytes than this on one pipe, the streams take over. */
  limit = Infinity;
  /** Runs when streams take over from pipes that are still open. @type {(() => void) | undefined} */
  onStreams;
  #child;
  #inputFd;
  #countEnd;
  #open = 2;

  /**
   * @param {any} child
   * @param {number[]} fds
   * @param {(child: any) => void} countEnd is told when each output has closed
   */
  constructor(child, fds, countEnd) {
    this.#child = child;
    this.#inputFd = fds[0];
    this.#countEnd = countEnd;
    this.outputs = [this.#read(fds[1]), this.#read(fds[2])];
    child._closesNeeded += 2;
    Object.defineProperty(child, kBarePipes, { value: this, writable: true });
    Object.defineProperties(child, STREAM_ACCESSORS);
  }

  /** @param {number} fd */
  #read(fd) {
    const output = Object.assign(new Output(), { owner: this, ondata: onData, onend: onEnd, reading: true });
    output.open(fd);
    output.readStart();
    return output;
  }

  /** @param {number} status */
  noteEnd(status) {
    if (status < 0) return this.makeStreams();
    if (--this.#open > 0) return;
    for (const output of this.outputs) output.close();
    this.#countEnd(this.#child);
    this.#countEnd(this.#child);
  }

  closeInput() {
    if (this.#inputFd >= 0) binding('fs').closeFile(this.#inputFd);
    this.#inputFd = -1;
  }

  makeStreams() {
    const child = this.#child;
    const { Socket } = require('internal/net/socket');
    const stdin = this.#inputFd < 0 ? new Socket().destroy() : socketOver(this.#inputFd, false);
    const [stdout, stderr] = this.outputs.map((handle) => {
      if (this.#open === 0) return new Socket().destroy();
      const socket = new Socket({ handle }).on('close', () => this.#countEnd(child));
      for (const chunk of handle.chunks) socket.push(chunk);
      if (handle.ending !== undefined) handle.onend(handle.ending);
      return socket;
    });
    child[kBarePipes] = undefined;
    for (const [name, value] of Object.entries({ stdin, stdout, stderr, stdio: [stdin, stdout, stderr] })) {
      Object.defineProperty(child, name, { value, writable: true });
    }
    if (this.#open > 0) this.onStreams?.();
  }
}

/** @type {(fd: number, readable: boolean) => any} */
function socketOver(fd, readable) {
  const handle = new Pipe();
  handle.open(fd);
  return new (require('internal/net/socket').Socket)({ handle, readable });
}

module.exports = { BarePipes, kBarePipes, socketOver };
