// PerformanceResourceTiming, and the bounded buffer that holds its entries.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INTERNAL_ASSERTION, ERR_INVALID_THIS } = require('internal/errors');
const { kConstruct, PerformanceEntry } = require('internal/perf/entries');
const { buffers, notify } = require('internal/perf/timeline');
const { defineInterface } = require('internal/web/interface');
const { setImmediate } = require('timers');

/**
 * What the Fetch standard records of one fetch.
 * @typedef {{ timing: any, initiatorType: string, cacheMode: string, body: any, status: number, deliveryType: string }} Fetched
 */

// The Resource Timing standard counts every response's headers as this many bytes.
const headerBytes = 300;

/** @type {Record<string, (fetched: Fetched) => unknown>} */
const attributes = {
  initiatorType: ({ initiatorType }) => initiatorType,
  nextHopProtocol: ({ timing }) => timing.finalConnectionTimingInfo?.ALPNNegotiatedProtocol,
  workerStart: ({ timing }) => timing.finalServiceWorkerStartTime,
  redirectStart: ({ timing }) => timing.redirectStartTime,
  redirectEnd: ({ timing }) => timing.redirectEndTime,
  fetchStart: ({ timing }) => timing.postRedirectStartTime,
  domainLookupStart: ({ timing }) => timing.finalConnectionTimingInfo?.domainLookupStartTime,
  domainLookupEnd: ({ timing }) => timing.finalConnectionTimingInfo?.domainLookupEndTime,
  connectStart: ({ timing }) => timing.finalConnectionTimingInfo?.connectionStartTime,
  connectEnd: ({ timing }) => timing.finalConnectionTimingInfo?.connectionEndTime,
  secureConnectionStart: ({ timing }) => timing.finalConnectionTimingInfo?.secureConnectionStartTime,
  requestStart: ({ timing }) => timing.finalNetworkRequestStartTime,
  finalResponseHeadersStart: ({ timing }) => timing.finalNetworkResponseStartTime,
  firstInterimResponseStart: ({ timing }) => timing.firstInterimNetworkResponseStartTime ?? 0,
  responseStart: ({ timing }) => timing.firstInterimNetworkResponseStartTime || timing.finalNetworkResponseStartTime,
  responseEnd: ({ timing }) => timing.endTime,
  transferSize: ({ timing, cacheMode }) => (cacheMode === 'local' ? 0 : timing.encodedBodySize + headerBytes),
  encodedBodySize: ({ timing }) => timing.encodedBodySize,
  decodedBodySize: ({ timing }) => timing.decodedBodySize,
  deliveryType: ({ deliveryType }) => deliveryType,
  responseStatus: ({ status }) => status,
  renderBlockingStatus: ({ timing }) => (timing.renderBlocking ? 'blocking' : 'non-blocking'),
  contentType: ({ body }) => body?.contentType ?? '',
  contentEncoding: ({ body }) => body?.contentEncoding ?? '',
};

class PerformanceResourceTiming extends PerformanceEntry {
  #fetched;

  static {
    for (const [name, read] of Object.entries(attributes)) {
      Object.defineProperty(PerformanceResourceTiming.prototype, name, {
        configurable: true,
        get() {
          if (!(#fetched in Object(this))) throw ERR_INVALID_THIS('PerformanceResourceTiming');
          return read(this.#fetched);
        },
      });
    }
  }

  /** @param {symbol} [token] @param {Fetched} [fetched] */
  constructor(token = undefined, url = '', fetched = undefined) {
    if (token !== kConstruct) throw ERR_ILLEGAL_CONSTRUCTOR();
    const { startTime, endTime } = fetched.timing;
    super(token, url, 'resource', startTime, endTime - startTime);
    this.#fetched = fetched;
  }

  toJSON() {
    const json = super.toJSON();
    for (const [name, read] of Object.entries(attributes)) json[name] = read(this.#fetched);
    return json;
  }
}
defineInterface(PerformanceResourceTiming);

let capacity = 250;

/**
 * Entries that found the buffer full. Listeners get a chance to make room for them.
 * @type {PerformanceResourceTiming[]}
 */
const overflow = [];

const room = () => Math.max(0, capacity - buffers.get('resource').length);

function admitOverflow() {
  const { performance } = require('internal/perf/performance');
  const { Event } = require('internal/web/event');
  while (overflow.length > 0) {
    const before = overflow.length;
    if (room() === 0) performance.dispatchEvent(new Event('resourcetimingbufferfull'));
    for (const entry of overflow.splice(0, room())) buffers.get('resource').push(entry);
    if (overflow.length >= before) overflow.length = 0;
  }
}

/** @type {(timing: object, url: string, initiatorType: string, global: unknown, cacheMode: string, body: object, status: number, deliveryType?: string) => object} */
function markResourceTiming(timing, url, initiatorType, _global, cacheMode, body, status, deliveryType = '') {
  if (cacheMode !== '' && cacheMode !== 'local')
    throw ERR_INTERNAL_ASSERTION("cache must be an empty string or 'local'");
  const fetched = { timing, initiatorType, cacheMode, body, status, deliveryType };
  const entry = new PerformanceResourceTiming(kConstruct, url, fetched);
  notify(entry);
  if (overflow.length === 0 && room() > 0) buffers.get('resource').push(entry);
  else if (overflow.push(entry) === 1) setImmediate(admitOverflow);
  return entry;
}

/** @param {any} size converted as Web IDL's unsigned long */
function setCapacity(size) {
  capacity = size >>> 0;
}

module.exports = { markResourceTiming, PerformanceResourceTiming, setCapacity };
