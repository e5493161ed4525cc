// One stream's codec. Packages reach it as `_handle`, and call writeSync and close.
'use strict';

const { dispose, disposeWith } = require('internal/resources');
const { constants } = require('internal/zlib/constants');

const ops = binding('zlib');

/** @param {CodedError} error from an op. Those of zstd come with only a number. */
function withCode(error) {
  const isZstdName = (/** @type {string} */ name) => name.startsWith('ZSTD_error_') && constants[name] === error.errno;
  if (!error.code && error.errno !== undefined) error.code = Object.keys(constants).find(isZstdName);
  return error;
}

class Handle {
  #id;
  #busy = false;
  #closed = false;
  /** What the last step left of its output and of its input. */
  left = new Float64Array(2);
  /** @type {(error: Error) => void} hears what writeSync fails with */
  onerror;

  /** @param {import('internal/zlib/options').Plan} plan */
  constructor({ settings, dictionary }) {
    this.#id = disposeWith(this, ops.open(settings, dictionary));
  }

  /** @type {(input: Uint8Array, output: Uint8Array, flush: number) => CodedError | undefined} */
  step(input, output, flush) {
    try {
      ops.engineStep(this.#id, input, output, flush, this.left);
      return undefined;
    } catch (error) {
      return withCode(error);
    }
  }

  /** @type {(input: Uint8Array, output: Uint8Array, flush: number, done: (error?: CodedError) => void) => void} */
  stepOnPool(input, output, flush, done) {
    this.#busy = true;
    ops.engineStepAsync(this.#id, input, output, flush, this.left, (error) => {
      this.#busy = false;
      if (this.#closed) this.close();
      done(error ? withCode(error) : undefined);
    });
  }

  /**
   * @param {number} flush
   * @param {Uint8Array} input
   * @param {number} inputAt
   * @param {number} inputSize
   * @param {Uint8Array} output
   * @param {number} outputAt
   * @param {number} outputSize
   */
  writeSync(flush, input, inputAt, inputSize, output, outputAt, outputSize) {
    const room = output.subarray(outputAt, outputAt + outputSize);
    const error = this.step(input?.subarray(inputAt, inputAt + inputSize), room, flush);
    if (error) this.onerror(error);
  }

  /** @type {(level: number, strategy: number) => void} */
  params(level, strategy) {
    ops.engineTune(this.#id, level, strategy);
  }

  reset() {
    ops.engineReset(this.#id);
  }

  close() {
    this.#closed = true;
    if (!this.#busy) dispose(this.#id);
  }
}

module.exports = { Handle, withCode };
