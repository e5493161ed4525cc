// The FileHandle of fs/promises: a descriptor that closes only once the work on it has ended.
'use strict';

const EventEmitter = require('events');
const { ERR_INTERNAL_ASSERTION, ERR_INVALID_STATE } = require('internal/errors');
const { abandoned } = require('internal/fs/abandoned');
const { readFile, writeSequence } = require('internal/fs/contents');
const { runPromised } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const transfer = require('internal/fs/transfer');
const { validateBoolean, validateObject } = require('internal/validators');
const { kTransfer } = require('internal/web/cloning');

/**
 * Runs a planner, whose first argument is the handle's descriptor.
 * @type {(handle: FileHandle, syscall: string, plan: Function, ...args: any[]) => Promise<any>}
 */
let runOn;

/** @type {(value: unknown) => boolean} */
let isFileHandle;

/** @type {(handle: FileHandle) => Set<object>} the streams that use a handle */
let streamsOn;

/** @type {(fd: number, path: unknown) => () => never} */
const complaint = (fd, path) => () => {
  const error = ERR_INVALID_STATE('');
  error.message =
    'A FileHandle object was closed during garbage collection. This used to be allowed with a deprecation warning ' +
    `but is now considered an error. Please close FileHandle objects explicitly. File descriptor: ${fd} (${path})`;
  throw error;
};

class FileHandle extends EventEmitter {
  #fd;
  #whyClosed = 'file closed';
  #running = 0;
  #hasWebStream = false;
  /** @type {Set<object> | undefined} */
  #streams;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {(() => void) | undefined} */
  #onIdle;

  static {
    runOn = (handle, syscall, plan, a, b, c, d) => {
      if (!isFileHandle(handle))
        return Promise.reject(ERR_INTERNAL_ASSERTION('handle must be an instance of FileHandle'));
      if (handle.#fd < 0)
        return Promise.reject(Object.assign(new Error(handle.#whyClosed), { code: 'EBADF', syscall }));
      return handle.#track(runPromised(() => plan(handle.fd, a, b, c, d)));
    };
    isFileHandle = (value) => typeof value === 'object' && value !== null && #fd in value;
    streamsOn = (handle) => {
      handle.#streams ??= new Set();
      return handle.#streams;
    };
  }

  /**
   * @param {number} fd
   * @param {unknown} [path] for the complaint if it is never closed
   */
  constructor(fd, path = '<unknown path>') {
    super();
    this.#fd = fd;
    abandoned.register(this, { fd, complain: complaint(fd, path) }, this);
    // Programs pass it on as a plain function.
    this.close = this.close.bind(this);
  }

  get fd() {
    return this.#fd;
  }

  /** @param {Promise<any>} work */
  async #track(work) {
    this.#running++;
    try {
      return await work;
    } finally {
      if (--this.#running === 0) this.#onIdle?.();
    }
  }

  /** Gives up the descriptor, and returns it. */
  #release() {
    const fd = this.#fd;
    this.#fd = -1;
    abandoned.unregister(this);
    return fd;
  }

  async #closeWhenIdle() {
    while (this.#running > 0) await new Promise((resolve) => (this.#onIdle = () => resolve(undefined)));
    await runPromised(operations.close, this.#release());
  }

  close() {
    if (this.#fd < 0) return this.#closing?.catch(() => {}) ?? Promise.resolve();
    if (this.#closing === undefined) {
      this.#closing = this.#closeWhenIdle();
      this.emit('close');
    }
    return this.#closing;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @type {(data: any, options?: any) => Promise<void>} */
  appendFile(data, options) {
    return runOn(this, 'writeFile', writeSequence, data, options);
  }

  /** @type {(data: any, options?: any) => Promise<void>} */
  writeFile(data, options) {
    return runOn(this, 'writeFile', writeSequence, data, options);
  }

  /** @param {any} [options] */
  readFile(options) {
    return runOn(this, 'readFile', readFile, options);
  }

  /** @param {any} mode */
  chmod(mode) {
    return runOn(this, 'fchmod', operations.fchmod, mode);
  }

  /** @type {(uid: any, gid: any) => Promise<void>} */
  chown(uid, gid) {
    return runOn(this, 'fchown', operations.fchown, uid, gid);
  }

  datasync() {
    return runOn(this, 'fdatasync', operations.fdatasync);
  }

  sync() {
    return runOn(this, 'fsync', operations.fsync);
  }

  /** @param {any} [options] */
  stat(options) {
    return runOn(this, 'fstat', operations.fstat, options);
  }

  /** @param {any} [length] */
  truncate(length) {
    return runOn(this, 'ftruncate', operations.ftruncate, length);
  }

  /** @type {(atime: any, mtime: any) => Promise<void>} */
  utimes(atime, mtime) {
    return runOn(this, 'futimes', operations.futimes, atime, mtime);
  }

  /** @type {(target?: any, offset?: any, length?: any, position?: any) => Promise<any>} */
  async read(target, offset, length, position) {
    const hasBuffer = ArrayBuffer.isView(target);
    const buffer = hasBuffer ? target : transfer.bufferOfOptions(target);
    const options = hasBuffer ? offset : target;
    const range =
      !hasBuffer || (typeof offset === 'object' && offset !== null) ? options : { offset, length, position };
    const size = range?.length ?? undefined;
    const bytesRead = await runOn(this, 'read', transfer.read, buffer, range?.offset, size, range?.position);
    return { __proto__: null, bytesRead, buffer };
  }

  /** @type {(buffers: any, position?: any) => Promise<any>} */
  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await runOn(this, 'readv', transfer.readv, buffers, position), buffers };
  }

  /** @type {(buffer: any, offset?: any, length?: any, position?: any) => Promise<any>} */
  async write(buffer, offset, length, position) {
    const bytesWritten = await runOn(this, 'write', transfer.write, buffer, offset, length, position);
    return { __proto__: null, bytesWritten, buffer };
  }

  /** @type {(buffers: any, position?: any) => Promise<any>} */
  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await runOn(this, 'writev', transfer.writev, buffers, position), buffers };
  }

  /** @param {any} [options] */
  createReadStream(options) {
    return new (require('internal/fs/streams').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {any} [options] */
  createWriteStream(options) {
    return new (require('internal/fs/streams').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {any} [options] */
  readLines(options) {
    const { createInterface } = require('readline');
    return createInterface({ input: this.createReadStream(options), crlfDelay: Number.POSITIVE_INFINITY });
  }

  /** @param {any} [options] */
  readableWebStream(options = {}) {
    if (this.#fd < 0) throw ERR_INVALID_STATE('The FileHandle is closed');
    if (this.#closing) throw ERR_INVALID_STATE('The FileHandle is closing');
    if (this.#hasWebStream) throw ERR_INVALID_STATE('The FileHandle is locked');
    validateObject(options, 'options');
    const { type = 'bytes', autoClose = false } = options;
    validateBoolean(autoClose, 'options.autoClose');
    if (type !== 'bytes') {
      const message = 'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.';
      process.emitWarning(message, 'ExperimentalWarning');
    }
    this.#hasWebStream = true;
    return webStreamOf(this, autoClose);
  }

  [kTransfer]() {
    if (this.#running > 0 || this.#hasWebStream || this.#streams?.size > 0 || this.#closing) {
      const { DOMException } = require('internal/web/dom_exception');
      throw new DOMException('Cannot transfer FileHandle while in use', 'DataCloneError');
    }
    const carrier = require('internal/worker/endpoint').carry(this.#fd);
    this.#release();
    this.#whyClosed = 'The FileHandle has been transferred';
    return { module: 'internal/fs/file_handle', revive: 'revive', data: carrier, transfer: [carrier] };
  }
}

/** @type {(handle: FileHandle, autoClose: boolean) => object} */
function webStreamOf(handle, autoClose) {
  const { ReadableStream } = require('stream/web');
  let open = true;
  const end = (/** @type {any} */ controller) => {
    if (!open) return;
    open = false;
    controller.close();
    controller.byobRequest?.respond(0);
  };
  return new ReadableStream({
    type: 'bytes',
    autoAllocateChunkSize: 16384,
    start(/** @type {any} */ controller) {
      handle.once('close', () => end(controller));
    },
    async pull(/** @type {any} */ controller) {
      const { bytesRead } = await handle.read(controller.byobRequest.view);
      if (bytesRead > 0) {
        if (open) controller.byobRequest.respond(bytesRead);
        return;
      }
      if (autoClose) await handle.close();
      end(controller);
    },
    async cancel() {
      open = false;
      if (autoClose) await handle.close();
    },
  });
}

/** @param {object} carrier */
function revive(carrier) {
  return new FileHandle(require('internal/worker/endpoint').unload(carrier));
}

module.exports = { FileHandle, isFileHandle, revive, runOn, streamsOn };
