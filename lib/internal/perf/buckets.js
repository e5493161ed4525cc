// The counts of a histogram with a high dynamic range. Each power of two is cut into enough equal buckets
// for the wanted number of figures. The memory is shared, so that a clone in any thread sees the same counts.
'use strict';

const TWO_TO_32 = 2 ** 32;

/** @typedef {{ lowest: number, highest: number, figures: number, memory?: SharedArrayBuffer }} Layout */
/** @typedef {{ low: number, width: number, count: number }} Bucket */

/** The counters ahead of the buckets. */
const TOTAL = 0;
const EXCEEDS = 1;
const FIRST_BUCKET = 2;

/** @param {number} value at least 1 */
const log2 = (value) => (value < TWO_TO_32 ? 31 - Math.clz32(value) : 63 - Math.clz32(value / TWO_TO_32));

class Buckets {
  /** Each counter is two words, the low one first. */
  #words;
  #unit;
  /** How many buckets a power of two has, as a power of two. */
  #bits;

  /** @param {Layout} layout */
  constructor({ lowest, highest, figures, memory }) {
    this.#unit = 2 ** log2(lowest);
    this.#bits = Math.ceil(Math.log2(10 ** figures));
    const size = ((this.#indexOf(highest) >> this.#bits) + 1) << this.#bits;
    /** @type {Layout} */
    this.layout = { lowest, highest, figures, memory: memory ?? new SharedArrayBuffer(8 * (FIRST_BUCKET + size)) };
    this.#words = new Uint32Array(this.layout.memory);
  }

  /** @param {number} value */
  #indexOf(value) {
    const units = Math.floor(value / this.#unit);
    const shift = Math.max(log2(units || 1) - this.#bits, 0);
    return (shift << this.#bits) + Math.floor(units / 2 ** shift);
  }

  /** @param {number} counter */
  #read(counter) {
    return this.#words[2 * counter] + this.#words[2 * counter + 1] * TWO_TO_32;
  }

  /** @type {(counter: number, amount: number) => void} */
  #increase(counter, amount) {
    const low = amount >>> 0;
    const carry =
      Math.floor(amount / TWO_TO_32) + Number(Atomics.add(this.#words, 2 * counter, low) + low >= TWO_TO_32);
    if (carry !== 0) Atomics.add(this.#words, 2 * counter + 1, carry);
  }

  get total() {
    return this.#read(TOTAL);
  }

  get exceeds() {
    return this.#read(EXCEEDS);
  }

  /** @type {(value: number, count?: number) => void} a negative count takes away */
  record(value, count = 1) {
    const fits = value <= this.layout.highest;
    this.#increase(fits ? TOTAL : EXCEEDS, count);
    if (fits) this.#increase(FIRST_BUCKET + this.#indexOf(value), count);
  }

  /** @param {number} value */
  countAt(value) {
    return value <= this.layout.highest ? this.#read(FIRST_BUCKET + this.#indexOf(value)) : 0;
  }

  /** The buckets that hold anything, in order. */
  filled() {
    /** @type {Bucket[]} */
    const buckets = [];
    const size = this.#words.length / 2 - FIRST_BUCKET;
    for (let index = 0, left = this.total; index < size && left > 0; index++) {
      const count = this.#read(FIRST_BUCKET + index);
      if (count === 0) continue;
      const shift = Math.max((index >> this.#bits) - 1, 0);
      const width = 2 ** shift * this.#unit;
      buckets.push({ low: (index - (shift << this.#bits)) * width, width, count });
      left -= count;
    }
    return buckets;
  }

  clear() {
    this.#words.fill(0);
  }
}

module.exports = { Buckets };
