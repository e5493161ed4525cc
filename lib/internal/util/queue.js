// A first-in, first-out queue. An array's shift() moves every element once the array is large.
'use strict';

const COMPACT_AFTER = 1024;

/** @template T */
class Queue {
  /** @type {(T | undefined)[]} */
  #items = [];
  #head = 0;
  length = 0;

  /** @param {T} item */
  push(item) {
    this.#items[this.#head + this.length++] = item;
  }

  peek() {
    return this.length === 0 ? undefined : this.#items[this.#head];
  }

  shift() {
    if (this.length === 0) return undefined;
    const items = this.#items;
    const head = this.#head;
    const item = items[head];
    items[head] = undefined;
    // An empty queue starts over in the same array, so one that stays short allocates nothing.
    this.#head = --this.length === 0 ? 0 : head + 1;
    if (head > COMPACT_AFTER && head > this.length) this.#compact();
    return item;
  }

  #compact() {
    this.#items = this.#items.slice(this.#head, this.#head + this.length);
    this.#head = 0;
  }
}

module.exports = { Queue };
