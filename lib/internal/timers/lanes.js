// Pending timeouts, in order. Those of one duration fall due in the order that they were set, so each
// duration has a lane, a linked list, and only the lanes are sorted.
'use strict';

const { NEXT_DEADLINE, shared } = require('internal/timers/driver');

/** @typedef {{ _idlePrev: any, _idleNext: any }} Link */

// Empty lanes are kept for reuse until they are more than this, and most of all.
const SPARE_LANES = 1024;

/** A circular list, with the lane itself as its ends. */
class Lane {
  /** @param {number} duration */
  constructor(duration) {
    /** @type {any} */
    this._idlePrev = this;
    /** @type {any} */
    this._idleNext = this;
    this.duration = duration;
    // Never later than that of its first timeout.
    this.deadline = 0;
    this.order = 0;
    this.position = 0;
  }
}

/** @type {Map<number, Lane>} */
const byDuration = new Map();

/**
 * A binary heap, by deadline and then by order.
 * @type {Lane[]}
 */
const heap = [];
let lastOrder = 0;
let emptyLanes = 0;

/** @type {(a: Lane, b: Lane) => boolean} */
const precedes = (a, b) => a.deadline < b.deadline || (a.deadline === b.deadline && a.order < b.order);

/** @type {(lane: Lane, position: number) => void} */
function place(lane, position) {
  heap[position] = lane;
  lane.position = position;
}

/** @param {Lane} lane */
function sift(lane) {
  let at = lane.position;
  for (let parent = (at - 1) >> 1; at > 0 && precedes(lane, heap[parent]); parent = (at - 1) >> 1) {
    place(heap[parent], at);
    at = parent;
  }
  for (let child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], lane)) break;
    place(heap[child], at);
    at = child;
  }
  place(lane, at);
  shared[NEXT_DEADLINE] = heap[0].deadline;
}

/** @type {(lane: Lane, deadline: number) => void} */
function setDeadline(lane, deadline) {
  lane.deadline = deadline;
  lane.order = ++lastOrder;
  sift(lane);
}

function dropFirstLane() {
  byDuration.delete(heap[0].duration);
  emptyLanes--;
  const last = heap.pop();
  last.position = 0;
  if (heap.length > 0) sift(last);
  else shared[NEXT_DEADLINE] = Number.POSITIVE_INFINITY;
}

function dropEmptyLanes() {
  const kept = heap.filter((lane) => lane._idleNext !== lane);
  heap.length = emptyLanes = 0;
  byDuration.clear();
  shared[NEXT_DEADLINE] = Number.POSITIVE_INFINITY;
  for (const lane of kept) {
    addLane(lane);
    sift(lane);
  }
}

/** @param {Lane} lane */
function addLane(lane) {
  byDuration.set(lane.duration, lane);
  place(lane, heap.length);
}

/**
 * @param {Link} timeout
 * @param {number} duration in whole milliseconds
 * @param {number} start
 */
function enqueue(timeout, duration, start) {
  let lane = byDuration.get(duration);
  if (lane === undefined) {
    lane = new Lane(duration);
    addLane(lane);
    emptyLanes++;
  }
  const last = lane._idlePrev;
  if (last === lane) {
    emptyLanes--;
    setDeadline(lane, start + duration);
  }
  timeout._idlePrev = last;
  timeout._idleNext = lane;
  last._idleNext = lane._idlePrev = timeout;
}

/** @param {Link} timeout */
function dequeue(timeout) {
  const { _idlePrev: before, _idleNext: after } = timeout;
  if (after === null) return;
  before._idleNext = after;
  after._idlePrev = before;
  timeout._idlePrev = timeout._idleNext = null;
  if (before === after && ++emptyLanes > SPARE_LANES && emptyLanes > heap.length * 0.875) dropEmptyLanes();
}

/**
 * The next timeout that is due at that time, still queued.
 * @param {number} now
 */
function nextDue(now) {
  while (heap.length > 0 && heap[0].deadline <= now) {
    const lane = heap[0];
    const first = lane._idleNext;
    if (first === lane) dropFirstLane();
    else if (first._idleStart + lane.duration <= now) return first;
    else setDeadline(lane, first._idleStart + lane.duration);
  }
  return undefined;
}

module.exports = { dequeue, enqueue, nextDue };
