// Histograms, and createHistogram.
'use strict';

const {
  ERR_ILLEGAL_CONSTRUCTOR,
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_THIS,
  ERR_NOT_SUPPORTED,
  ERR_OUT_OF_RANGE,
} = require('internal/errors');
const { Buckets } = require('internal/perf/buckets');
const { kConstruct } = require('internal/perf/entries');
const { sinceStart } = require('internal/timers/clock');
const { validateArray, validateInteger, validateNumber, validateObject } = require('internal/validators');
const { kClone } = require('internal/web/cloning');
const { inspectAs, kInspect } = require('internal/web/interface');

const MAX_INT64 = 2n ** 63n - 1n;

/** @typedef {import('internal/perf/buckets').Bucket} Bucket */

/** @param {Bucket} bucket */
const topOf = ({ low, width }) => low + width - 1;
/** @param {Bucket} bucket */
const middleOf = ({ low, width }) => low + Math.floor(width / 2);

/** @type {(histogram: any, className?: string) => Buckets} */
let bucketsOf;

/**
 * The mean of a power of the values' distances from a centre.
 * @type {(buckets: Buckets, centre: number, power: number) => number}
 */
function moment(buckets, centre, power) {
  return buckets.filled().reduce((sum, one) => sum + (middleOf(one) - centre) ** power * one.count, 0) / buckets.total;
}

/** @type {(value: any, name: string, min?: number) => number} */
function toAmount(value, name, min = 1) {
  if (typeof value !== 'bigint') validateInteger(value, name, min);
  else if (value < min || value > MAX_INT64) throw ERR_OUT_OF_RANGE(name, `>= ${min} && <= ${MAX_INT64}`, value);
  return Number(value);
}

class Histogram {
  #buckets;

  static {
    bucketsOf = (histogram, className = 'Histogram') => {
      if (!(#buckets in Object(histogram))) throw ERR_INVALID_THIS(className);
      return histogram.#buckets;
    };
  }

  /** @param {symbol} [token] @param {Buckets} [buckets] */
  constructor(token = undefined, buckets = undefined) {
    if (token !== kConstruct) throw ERR_ILLEGAL_CONSTRUCTOR();
    this.#buckets = buckets;
  }

  get count() {
    return bucketsOf(this).total;
  }

  get exceeds() {
    return bucketsOf(this).exceeds;
  }

  get min() {
    return bucketsOf(this).filled()[0]?.low ?? Number(MAX_INT64);
  }

  get max() {
    const last = bucketsOf(this).filled().at(-1);
    return last ? topOf(last) : 0;
  }

  get mean() {
    return moment(bucketsOf(this), 0, 1);
  }

  get stddev() {
    return Math.sqrt(moment(bucketsOf(this), this.mean, 2));
  }

  get skewness() {
    return moment(bucketsOf(this), this.mean, 3) / this.stddev ** 3 || 0;
  }

  get kurtosis() {
    return moment(bucketsOf(this), this.mean, 4) / this.stddev ** 4 - 3 || 0;
  }

  /** Each percentile in it is halfway from the one before to 100. */
  get percentiles() {
    const { total } = bucketsOf(this);
    const found = new Map();
    let next = 0;
    let seen = 0;
    let value = 0;
    for (const { low, count } of bucketsOf(this).filled()) {
      seen += count;
      value = low;
      for (let more = true; more && next <= (100 * seen) / total; next += (100 - next) / 2) {
        found.set(next, value);
        more = seen < total;
      }
    }
    return found.set(100, value);
  }

  get percentilesBigInt() {
    return new Map(this.percentiles.entries().map(([percentile, value]) => [percentile, BigInt(value)]));
  }

  /** @param {number} percentile */
  percentile(percentile) {
    const buckets = bucketsOf(this);
    validateNumber(percentile, 'percentile');
    if (!(percentile > 0 && percentile <= 100)) throw ERR_OUT_OF_RANGE('percentile', '> 0 && <= 100', percentile);
    let left = Math.max(Math.round((percentile / 100) * buckets.total), 1);
    for (const bucket of buckets.filled()) {
      left -= bucket.count;
      if (left <= 0) return topOf(bucket);
    }
    return 0;
  }

  /** @param {number} percentile */
  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  /** @param {number[]} percentiles */
  percentilesAt(percentiles) {
    validateArray(percentiles, 'percentiles');
    return new Map(percentiles.map((percentile) => [percentile, this.percentile(percentile)]));
  }

  /** @param {number} value */
  countAt(value) {
    return bucketsOf(this).countAt(toAmount(value, 'value', 0));
  }

  /** @param {number} value */
  cdf(value) {
    validateNumber(value, 'value');
    const filled = bucketsOf(this).filled();
    return filled.reduce((sum, { low, count }) => (low <= value ? sum + count : sum), 0) / (this.count || 1);
  }

  /** @param {number} value */
  ccdf(value) {
    return 1 - this.cdf(value);
  }

  reset() {
    bucketsOf(this).clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, skewness, kurtosis, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, skewness, kurtosis, percentiles: Object.fromEntries(percentiles) };
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return this;
    const { min, max, mean, exceeds, stddev, skewness, kurtosis, count, percentiles } = this;
    return inspectAs(
      'Histogram',
      { min, max, mean, exceeds, stddev, skewness, kurtosis, count, percentiles },
      depth,
      options,
    );
  }

  /** @returns {import('internal/web/cloning').Packed} */
  [kClone]() {
    const data = { layout: bucketsOf(this).layout, records: this instanceof RecordableHistogram };
    return { module: 'internal/perf/histogram', revive: 'revive', data };
  }
}

for (const name of ['count', 'exceeds', 'min', 'max']) {
  Object.defineProperty(Histogram.prototype, `${name}BigInt`, {
    configurable: true,
    get() {
      const value = BigInt(this[name]);
      return value > MAX_INT64 ? MAX_INT64 : value;
    },
  });
}

const unsupported = `burnRate cliffsD cohensD diff export ksTest linearBuckets logBuckets mannWhitneyTest meanCI
  percentileCI qrde snapshot welchTest`;
for (const name of unsupported.split(/\s+/)) {
  const value = () => {
    throw ERR_NOT_SUPPORTED(`histogram.${name}()`);
  };
  Object.defineProperty(Histogram.prototype, name, { value, writable: true, configurable: true });
}

/** @param {unknown} other */
function filledBucketsOf(other) {
  if (!(other instanceof RecordableHistogram)) throw ERR_INVALID_ARG_TYPE('other', 'RecordableHistogram', other);
  return bucketsOf(other).filled();
}

class RecordableHistogram extends Histogram {
  /** @type {number | undefined} */
  #lastDelta;

  /** @param {number | bigint} val */
  record(val) {
    bucketsOf(this, 'RecordableHistogram').record(toAmount(val, 'val'));
  }

  /** @type {(val: number | bigint, expectedInterval: number | bigint) => void} also records the samples that a stall hid */
  recordCorrected(val, expectedInterval) {
    const value = toAmount(val, 'val');
    const interval = toAmount(expectedInterval, 'expectedInterval');
    bucketsOf(this).record(value);
    for (let hidden = value - interval; hidden >= interval; hidden -= interval) bucketsOf(this).record(hidden);
  }

  recordDelta() {
    const now = sinceStart();
    if (this.#lastDelta !== undefined) bucketsOf(this).record(Math.round((now - this.#lastDelta) * 1e6));
    this.#lastDelta = now;
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    for (const { low, count } of filledBucketsOf(other)) bucketsOf(this).record(low, count);
  }

  /** @param {RecordableHistogram} other */
  subtract(other) {
    const buckets = bucketsOf(this);
    for (const { low, count } of filledBucketsOf(other)) buckets.record(low, -Math.min(count, buckets.countAt(low)));
  }

  reset() {
    super.reset();
    this.#lastDelta = undefined;
  }
}

/** @param {{ layout: import('internal/perf/buckets').Layout, records: boolean }} data */
function revive({ layout, records }) {
  return new (records ? RecordableHistogram : Histogram)(kConstruct, new Buckets(layout));
}

/** @param {{ lowest?: any, highest?: any, figures?: number }} [options] */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest: low = 1, highest: high = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const lowest = toAmount(low, 'options.lowest');
  const highest = toAmount(high, 'options.highest');
  if (highest < 2 * lowest) throw ERR_OUT_OF_RANGE('options.highest', `>= 2 * options.lowest (${2 * lowest}n)`, high);
  validateInteger(figures, 'options.figures', 1, 5);
  return revive({ layout: { lowest, highest, figures }, records: true });
}

function createSlidingWindowHistogram() {
  throw ERR_NOT_SUPPORTED('perf_hooks.createSlidingWindowHistogram()');
}

function importHistogram() {
  throw ERR_NOT_SUPPORTED('perf_hooks.importHistogram()');
}

module.exports = {
  bucketsOf,
  createHistogram,
  createSlidingWindowHistogram,
  Histogram,
  importHistogram,
  RecordableHistogram,
  revive,
};
