// The body of a Request or a Response, and the methods that read it.
'use strict';

const { Buffer } = require('buffer');
const { Download, ownBytes } = require('internal/fetch/download');
const { isAnyArrayBuffer, isUint8Array } = require('internal/util/types');
const { kUncloneable } = require('internal/web/cloning');

const TEXT = 'text/plain;charset=UTF-8';

/** @param {any} stream */
const isDisturbed = (stream) => require('internal/streams/status').isDisturbed(stream);

/** @param {any} iterable */
function streamOfIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  return new (require('stream/web').ReadableStream)({
    type: 'bytes',
    async pull(/** @type {any} */ controller) {
      let step = await iterator.next();
      while (!step.done && step.value.length === 0) step = await iterator.next();
      if (!step.done) return controller.enqueue(new Uint8Array(Buffer.from(step.value)));
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel: () => iterator.return?.(),
  });
}

/** @param {string | Uint8Array} source */
function streamOfBytes(source) {
  return new (require('stream/web').ReadableStream)({
    type: 'bytes',
    start(/** @type {any} */ controller) {
      if (source.length > 0) controller.enqueue(ownBytes(Buffer.from(source)));
      controller.close();
    },
  });
}

/** @param {unknown} chunk */
function checkChunk(chunk) {
  if (isUint8Array(chunk)) return /** @type {Uint8Array} */ (chunk);
  throw new TypeError('Received non-Uint8Array chunk');
}

/**
 * Yields the chunks of a stream that is being sent, and leaves it locked.
 * @param {any} reader
 */
async function* chunksOf(reader) {
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    yield typeof step.value === 'string' ? Buffer.from(step.value) : checkChunk(step.value);
  }
}

/** @param {any} reader */
async function readAll(reader) {
  const chunks = [];
  for (let step = await reader.read(); !step.done; step = await reader.read()) chunks.push(checkChunk(step.value));
  return Buffer.concat(chunks);
}

class Body {
  /** @type {any} */
  #stream;
  /** Whether it was read without a stream. */
  #taken = false;

  /**
   * @param {any} source a string, bytes, a Blob or a Download; null if there is only the stream
   * @param {string | null} [type]
   * @param {any} [stream]
   */
  constructor(source, type = null, stream = undefined) {
    this.source = source;
    this.type = type;
    this.#stream = stream;
  }

  /** @param {any} init */
  static from(init) {
    if (Object(init) !== init) return new Body(`${init}`, TEXT);
    if (ArrayBuffer.isView(init))
      return new Body(new Uint8Array(init.buffer, init.byteOffset, init.byteLength).slice());
    if (isAnyArrayBuffer(init)) return new Body(new Uint8Array(init).slice());
    switch (init[Symbol.toStringTag]) {
      case 'Blob':
      case 'File':
        return new Body(init, init.type || null);
      case 'URLSearchParams':
        return new Body(`${init}`, 'application/x-www-form-urlencoded;charset=UTF-8');
      case 'FormData': {
        const { source, type } = require('internal/fetch/multipart').encodeForm(init);
        return new Body(source, type);
      }
    }
    if (typeof init[Symbol.asyncIterator] !== 'function') return new Body(`${init}`, TEXT);
    if (init.locked || isDisturbed(init)) throw new TypeError('Response body object should not be disturbed or locked');
    return new Body(null, null, init[Symbol.toStringTag] === 'ReadableStream' ? init : streamOfIterable(init));
  }

  get #isInMemory() {
    return typeof this.source === 'string' || isUint8Array(this.source);
  }

  get stream() {
    if (this.#stream !== undefined) return this.#stream;
    if (this.#taken) {
      this.#stream = streamOfBytes('');
      this.#stream.getReader().read();
    } else if (this.#isInMemory) {
      this.#stream = streamOfBytes(this.source);
    } else {
      this.#stream = this.source instanceof Download ? this.source.toStream() : this.source.stream();
    }
    return this.#stream;
  }

  get used() {
    return this.#taken || (this.#stream !== undefined && isDisturbed(this.#stream));
  }

  get unusable() {
    return this.used || this.#stream?.locked === true;
  }

  get #isRepeatable() {
    return this.source !== null && !(this.source instanceof Download);
  }

  /** @returns {string | Uint8Array | Promise<string | Uint8Array>} */
  take() {
    if (this.#stream !== undefined || !(this.#isInMemory || this.source instanceof Download)) {
      return readAll(this.stream.getReader());
    }
    this.#taken = true;
    return this.#isInMemory ? this.source : this.source.collect();
  }

  clone() {
    if (this.#isRepeatable) return new Body(this.source, this.type);
    const [kept, given] = this.stream.tee();
    this.#stream = kept;
    return new Body(null, this.type, given);
  }

  /** Uses this body up, and returns one with its content. */
  transfer() {
    const stream = this.#isRepeatable
      ? undefined
      : this.stream.pipeThrough(new (require('stream/web').TransformStream)());
    if (this.#isRepeatable) this.#stream?.getReader().read();
    this.#taken = true;
    return new Body(this.#isRepeatable ? this.source : null, this.type, stream);
  }
}

/** @param {string | Uint8Array} content */
const toBuffer = (content) =>
  typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.buffer, content.byteOffset, content.length);

/** @param {string | Uint8Array} content */
function toText(content) {
  const text = typeof content === 'string' ? content.toWellFormed() : Buffer.prototype.toString.call(content);
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** @typedef {{ body: Body | null, headers: import('internal/fetch/headers').HeaderList }} Message */

/** @param {Message} message */
function mimeTypeOf({ headers }) {
  try {
    return `${new (require('util').MIMEType)(headers.getAll('content-type').at(-1) ?? '')}`;
  } catch {
    return '';
  }
}

/** @type {(content: string | Uint8Array, message: Message) => Uint8Array} */
const toBytes = (content, { body }) =>
  content === body?.source ? new Uint8Array(toBuffer(content)) : ownBytes(toBuffer(content));

/** @type {Record<string, (content: string | Uint8Array, message: Message) => unknown>} */
const conversions = {
  arrayBuffer: (content, message) => toBytes(content, message).buffer,
  blob: (content, message) => new (require('buffer').Blob)([content], { type: mimeTypeOf(message) }),
  bytes: toBytes,
  formData: (content, { headers }) =>
    require('internal/fetch/multipart').decodeForm(toBuffer(content), headers.get('content-type') ?? ''),
  json: (content) => JSON.parse(toText(content)),
  text: toText,
};

/**
 * @param {any} type Request or Response
 * @param {(instance: any) => Message} stateOf
 */
function defineBodyMethods(type, stateOf) {
  for (const [name, convert] of Object.entries(conversions)) {
    type.prototype[name] = {
      async [name]() {
        const message = stateOf(this);
        if (message.body?.unusable) throw new TypeError('Body is unusable: Body has already been read');
        const content = message.body?.take() ?? '';
        return convert(content instanceof Promise ? await content : content, message);
      },
    }[name];
  }
  const accessors = {
    textStream() {
      const { body } = stateOf(this);
      if (body?.unusable) throw new TypeError('Body is unusable: Body has already been read');
      const { ReadableStream, TextDecoderStream } = require('stream/web');
      return body ? body.stream.pipeThrough(new TextDecoderStream()) : new ReadableStream({ start: (c) => c.close() });
    },
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return stateOf(this).body?.used ?? false;
    },
  };
  Object.defineProperty(type.prototype, kUncloneable, { value: true });
  Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(accessors));
}

module.exports = { Body, chunksOf, defineBodyMethods };
