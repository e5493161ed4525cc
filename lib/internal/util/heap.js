// A priority queue.
'use strict';

/** @template T */
class Heap {
  /** @type {T[]} */
  #items = [];
  #precedes;

  /** @param {(a: T, b: T) => boolean} precedes */
  constructor(precedes) {
    this.#precedes = precedes;
  }

  /** @returns {T | undefined} */
  get first() {
    return this.#items[0];
  }

  /** @param {T} item */
  push(item) {
    this.#rise(this.#items.length, item);
  }

  /** Removes the first item. Its gap sinks to a leaf, where the last item fills it. */
  shift() {
    const items = this.#items;
    const first = items[0];
    const last = items.pop();
    let gap = 0;
    for (let child = 1; child < items.length; child = 2 * gap + 1) {
      if (child + 1 < items.length && this.#precedes(items[child + 1], items[child])) child++;
      items[gap] = items[child];
      gap = child;
    }
    if (items.length > 0) this.#rise(gap, last);
    return first;
  }

  /** @type {(from: number, item: T) => void} */
  #rise(from, item) {
    const items = this.#items;
    let gap = from;
    for (let parent = (gap - 1) >> 1; gap > 0 && this.#precedes(item, items[parent]); parent = (gap - 1) >> 1) {
      items[gap] = items[parent];
      gap = parent;
    }
    items[gap] = item;
  }
}

module.exports = { Heap };
