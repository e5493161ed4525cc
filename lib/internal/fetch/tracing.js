// What a fetch tells diagnostics channels, under the names that tracers know from undici, and PerformanceObserver.
'use strict';

const { Buffer } = require('buffer');
const { channel } = require('diagnostics_channel');
const { splitFields } = require('internal/http/fields');
const { observed } = require('internal/perf/feed');

/** @typedef {import('internal/fetch/hop').Hop} Hop */

const channels = {
  create: channel('undici:request:create'),
  sendHeaders: channel('undici:client:sendHeaders'),
  bodySent: channel('undici:request:bodySent'),
  headers: channel('undici:request:headers'),
  trailers: channel('undici:request:trailers'),
  error: channel('undici:request:error'),
};

/** @type {(request: Hop, statusCode: number, statusText: string, fields: string) => void} */
function publishHead(request, statusCode, statusText, fields) {
  const headers = splitFields(fields).map((text) => Buffer.from(text, 'latin1'));
  channels.headers.publish({ request, response: { statusCode, statusText, headers } });
}

const now = () => require('internal/timers/clock').sinceStart();

/** The facts of a PerformanceResourceTiming. */
class Timing {
  startTime = now();
  postRedirectStartTime = this.startTime;
  finalNetworkRequestStartTime = this.startTime;
  finalNetworkResponseStartTime = 0;
  finalServiceWorkerStartTime = 0;
  redirectStartTime = 0;
  redirectEndTime = 0;
  endTime = 0;
  encodedBodySize = 0;
  decodedBodySize = 0;
  #url;
  #status = 0;

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /** @param {number} status */
  noteResponse(status) {
    this.#status = status;
    this.finalNetworkResponseStartTime = now();
  }

  /** @param {number} size */
  noteData(size) {
    this.decodedBodySize = this.encodedBodySize += size;
  }

  report() {
    this.endTime = now();
    require('internal/perf/resource_timing').markResourceTiming(
      this,
      this.#url,
      'fetch',
      globalThis,
      '',
      {},
      this.#status,
    );
  }
}

/** @param {any} url */
const startTiming = (url) => (observed.resource > 0 ? new Timing(url.href) : undefined);

module.exports = { channels, publishHead, startTiming };
