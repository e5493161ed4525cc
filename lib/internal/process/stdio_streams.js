// The stream for each kind of standard descriptor.
'use strict';

const { Readable, Writable } = require('stream');

const core = binding('core');
const ops = binding('process');

/** Writes to a file or a Go writer before it returns. */
class SyncWriteStream extends Writable {
  /** @param {number} fd */
  constructor(fd) {
    super({ decodeStrings: false });
    this.fd = fd;
    this.readable = false;
  }

  /** @type {(chunk: any, encoding: string, done: (error?: Error) => void) => void} */
  _write(chunk, encoding, done) {
    const isReady = typeof chunk !== 'string' || encoding === 'utf8';
    try {
      core.write(this.fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
    } catch (error) {
      done(error);
      return;
    }
    done();
  }
}

/** @type {Record<string, (fd: number) => any>} */
const outputs = {
  tty(fd) {
    const stream = new (require('tty').WriteStream)(fd);
    process.on('SIGWINCH', () => stream._refreshSize());
    return stream;
  },
  pipe: (fd) => new (require('net').Socket)({ fd, readable: false, writable: true }),
  file: (fd) => new SyncWriteStream(fd),
  writer: (fd) => new SyncWriteStream(fd),
  none: () => new Writable({ write: (_chunk, _encoding, done) => done() }),
};

/** @type {Record<string, (fd: number) => any>} */
const inputs = {
  tty: (fd) => new (require('tty').ReadStream)(fd),
  pipe(fd) {
    const stream = new (require('net').Socket)({ fd, readable: true, writable: false, manualStart: true });
    stream._writableState.ended = true;
    return stream;
  },
  file: (fd) => new (require('fs').ReadStream)(null, { fd, autoClose: false }),
  none: () =>
    new Readable({
      read() {
        this.push(null);
      },
    }),
};

/**
 * Standard output outlives destroy(): pipelines end it, and the program goes on printing.
 * @this {any}
 * @param {Error | null} error
 * @param {(error: Error | null) => void} done
 */
function surviveDestroy(error, done) {
  done(error);
  this._undestroy();
  if (!this._writableState.emitClose) process.nextTick(() => this.emit('close'));
}

/** @type {(fd: number, kind: string) => any} */
function openOutput(fd, kind) {
  const stream = outputs[kind](fd);
  const _type = kind === 'tty' || kind === 'pipe' ? kind : 'fs';
  return Object.assign(stream, { _type, _isStdio: true, destroySoon: stream.destroy, _destroy: surviveDestroy });
}

/**
 * Standard input reads only while it flows, so that pausing it lets the program end.
 * @type {(fd: number, kind: string) => any}
 */
function openInput(fd, kind) {
  const stream = inputs[kind](fd);
  const stopReading = () => {
    if (!stream._handle?.reading || stream.readableFlowing) return;
    stream._handle.reading = false;
    stream._readableState.reading = false;
    stream._handle.readStop();
  };
  stopReading();
  return stream.on('pause', () => process.nextTick(stopReading));
}

/** @type {(fd: number, kind: string) => any} */
function open(fd, kind) {
  if (kind === 'tty' || kind === 'pipe') ops.guardStdio(fd);
  const stream = fd === 0 ? openInput(fd, kind) : openOutput(fd, kind);
  stream.fd = fd;
  return stream;
}

module.exports = { open };
