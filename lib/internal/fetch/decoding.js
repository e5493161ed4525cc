// Undoes a response's Content-Encoding on its way to a Download.
'use strict';

const zlib = require('zlib');

const MAX_CODINGS = 5;

// Servers often leave out the end of a stream, and browsers forgive it.
const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH, ZSTD_e_flush } = zlib.constants;
/** @param {number} flush */
const forgiving = (flush) => ({ flush, finishFlush: flush });

const gunzip = () => zlib.createGunzip(forgiving(Z_SYNC_FLUSH));

/** @type {Record<string, (first: Buffer) => any>} */
const decoders = {
  __proto__: null,
  gzip: gunzip,
  'x-gzip': gunzip,
  // Some servers send deflate without its header.
  deflate: (first) => ((first[0] & 15) === 8 ? zlib.createInflate : zlib.createInflateRaw)(forgiving(Z_SYNC_FLUSH)),
  br: () => zlib.createBrotliDecompress(forgiving(BROTLI_OPERATION_FLUSH)),
  zstd: () => zlib.createZstdDecompress(forgiving(ZSTD_e_flush)),
};

/**
 * @typedef {{ push(chunk: Buffer): void, end(): void }} Output
 * @typedef {{ pause(): void, resume(): void }} Valve
 */

/** One coding. It is an Output to what comes before it, and a Valve to what comes after. */
class Decoder {
  /** @type {any} */
  #stream;
  /** @type {Output} */
  output;

  /**
   * @param {string} coding
   * @param {Valve} source
   * @param {(error: Error) => void} onError
   */
  constructor(coding, source, onError) {
    this.coding = coding;
    this.source = source;
    this.onError = onError;
  }

  /** @param {Buffer} chunk */
  push(chunk) {
    this.#stream ??= decoders[this.coding](chunk)
      .on('data', (/** @type {Buffer} */ decoded) => this.output.push(decoded))
      .on('drain', () => this.source.resume())
      .on('end', () => this.output.end())
      .on('error', this.onError);
    if (!this.#stream.write(chunk)) this.source.pause();
  }

  end() {
    (this.#stream ?? this.output).end();
  }

  pause() {
    this.#stream?.pause();
  }

  resume() {
    this.#stream?.resume();
  }

  destroy() {
    this.#stream?.destroy();
  }
}

/**
 * The decoders that a body passes through, in order. With an unknown coding, the body is left as it is.
 * @type {(header: string, source: Valve, output: Output, onError: (error: Error) => void) => Decoder[]}
 */
function createDecoders(header, source, output, onError) {
  const codings = header
    .toLowerCase()
    .split(',')
    .map((coding) => coding.trim());
  if (codings.length > MAX_CODINGS) {
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MAX_CODINGS}`);
  }
  if (!codings.every((coding) => coding in decoders)) return [];
  /** @type {Decoder[]} */
  const chain = [];
  for (const coding of codings.reverse()) chain.push(new Decoder(coding, chain.at(-1) ?? source, onError));
  for (const [i, decoder] of chain.entries()) decoder.output = chain[i + 1] ?? output;
  return chain;
}

module.exports = { createDecoders };
