// One call of fetch(), from its first request, through redirects, to the end of the last body.
'use strict';

const { Buffer } = require('buffer');
const { addressOf } = require('internal/fetch/address');
const { Body } = require('internal/fetch/body');
const { Download } = require('internal/fetch/download');
const { HeaderList } = require('internal/fetch/headers');
const { Hop } = require('internal/fetch/hop');
const { kAdopt } = require('internal/fetch/idl');
const { globalDispatcher, sendPooled } = require('internal/fetch/pool');
const { RequestState } = require('internal/fetch/request');
const { Response, ResponseState, forbidsBody, isRedirect } = require('internal/fetch/response');
const { channels, publishHead, startTiming } = require('internal/fetch/tracing');
const { URL } = require('internal/url/url');

const MAX_REDIRECTS = 20;
/** The most memory that is set aside on a server's word alone. */
const MAX_GATHERED = 256 * 1024 * 1024;
const CONTENT_ENCODING = /content-encoding:/i;

/** The ports of other protocols, which the Fetch standard keeps requests away from. */
const badPorts = new Set(
  (
    '1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 ' +
    '137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 ' +
    '1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080'
  ).split(' '),
);

/**
 * Changes a request into the one that a redirect asks for.
 * @type {(request: RequestState, status: number, location: string) => void}
 */
function redirect(request, status, location) {
  const { headers, method, body } = request;
  const url = addressOf(new URL(Buffer.from(location, 'latin1').toString(), request.url.href));
  if (!url.isHTTP) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (url.hasCredentials) throw new Error('URL cannot contain credentials');
  if (status !== 303 && body?.source === null) throw new Error('a streamed body cannot be sent again');
  if (status === 303 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST') {
    request.method = 'GET';
    request.body = null;
    for (const part of ['encoding', 'language', 'location', 'type', 'length']) headers.delete(`content-${part}`);
  }
  if (url.origin !== request.url.origin) {
    for (const key of ['authorization', 'proxy-authorization', 'cookie']) headers.delete(key);
  }
  request.url = url;
}

class Transfer {
  #request;
  #resolve;
  #reject;
  #redirects = 0;
  #crossedOrigins = false;
  /** @type {Hop | undefined} */
  #hop;
  /**
   * Undefined once the response has all arrived, when its connection may serve another.
   * @type {import('internal/fetch/download').Flow | undefined}
   */
  #flow;
  /** @type {Download | undefined} */
  #download;
  /** @type {{ push(chunk: any): void, end(): void } | undefined} */
  #output;
  /** @type {any[] | undefined} */
  #decoders;
  /** @type {Disposable | undefined} */
  #abortListener;
  /** @type {HeaderList | undefined} of a response whose body needs no decoding */
  #headers;
  #following = false;
  #timing;

  /**
   * @param {RequestState} request
   * @param {(response: Response) => void} resolve
   * @param {(reason: unknown) => void} reject
   */
  constructor(request, resolve, reject) {
    this.#request = request;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#timing = startTiming(request.url);
    const { signal } = request;
    if (signal === null) return;
    if (signal.aborted) throw signal.reason;
    const { addAbortListener } = require('internal/events/abort_listener');
    this.#abortListener = addAbortListener(signal, () => this.abort(signal.reason));
  }

  send() {
    const request = this.#request;
    try {
      if (!request.url.isHTTP) {
        this.#deliver(require('internal/fetch/local').respondLocally(request));
        this.#stopListening();
        return;
      }
      if (badPorts.has(request.url.port)) throw new Error('bad port');
      const hop = new Hop(request);
      const dispatcher = request.dispatcher ?? globalDispatcher();
      if (dispatcher) {
        this.#flow = require('internal/fetch/dispatcher').dispatch(dispatcher, hop, this);
        return;
      }
      this.#hop = hop;
      if (channels.create.hasSubscribers) channels.create.publish({ request: hop });
      this.#flow = sendPooled(hop, this);
    } catch (error) {
      this.onError(error);
    }
  }

  /** @type {import('internal/fetch/pool').Handler['onResponse']} */
  onResponse(status, statusText, fields, isWhole = false) {
    const headers = new HeaderList(fields);
    if (channels.headers.hasSubscribers && this.#hop) publishHead(this.#hop, status, statusText, fields);
    this.#timing?.noteResponse(status);
    try {
      if (status === 407) throw new Error('proxy authentication required');
      if (isRedirect(status) && this.#follow(status, headers.get('location'))) return;
      const hasBody = this.#request.method !== 'HEAD' && !forbidsBody(status);
      const coding = CONTENT_ENCODING.test(fields) ? headers.get('content-encoding') : null;
      const body = hasBody ? this.#openBody(coding, headers) : null;
      if (hasBody && !isWhole) process.nextTick(Transfer.#watch, this, body);
      this.#deliver(new ResponseState(status, statusText, headers, body));
    } catch (error) {
      this.onError(error);
    }
  }

  /** @type {(status: number, location: string | null) => boolean} */
  #follow(status, location) {
    const request = this.#request;
    if (request.settings.redirect === 'error') throw new Error('unexpected redirect');
    if (request.settings.redirect === 'manual' || location === null) return false;
    if (++this.#redirects > MAX_REDIRECTS) throw new Error('redirect count exceeded');
    const { origin } = request.url;
    redirect(request, status, location);
    this.#crossedOrigins ||= origin !== request.url.origin;
    this.#following = true;
    // A short body ends in the same read, and then its connection can be kept.
    process.nextTick(() => {
      if (!this.#following) return;
      this.#following = false;
      this.#flow?.abort();
      this.send();
    });
    return true;
  }

  /** @type {(coding: string | null, headers: HeaderList) => Body} */
  #openBody(coding, headers) {
    if (coding === null) this.#headers = headers;
    this.#download = new Download(this, this.#request.signal);
    if (coding !== null) {
      const source = { pause: () => this.#flow?.pause(), resume: () => this.#flow?.resume() };
      const onError = (/** @type {Error} */ error) => this.onError(error);
      this.#decoders = require('internal/fetch/decoding').createDecoders(coding, source, this.#download, onError);
    }
    this.#output = this.#decoders?.[0] ?? this.#download;
    return new Body(this.#download);
  }

  /** @type {(state: ResponseState) => void} */
  #deliver(state) {
    const { url, settings } = this.#request;
    const resolve = this.#resolve;
    const reject = this.#reject;
    state.headers.immutable = true;
    state.url = url;
    state.redirected = this.#redirects > 0;
    state.type = this.#crossedOrigins ? 'cors' : 'basic';
    // Holding the promise would keep an abandoned response, and its connection, alive.
    this.#resolve = this.#reject = undefined;
    if (settings.integrity === '') {
      resolve(new Response(kAdopt, state));
      return;
    }
    require('internal/fetch/integrity')
      .verifyIntegrity(state, settings.integrity)
      .then(
        () => resolve(new Response(kAdopt, state)),
        (cause) => reject(new TypeError('fetch failed', { cause })),
      );
  }

  /** @type {(transfer: Transfer, body: Body) => void} */
  static #watch(transfer, body) {
    if (transfer.#flow !== undefined) transfer.#download.abortWhenCollected(body);
  }

  /** @param {Buffer | string} chunk */
  onData(chunk) {
    this.#timing?.noteData(chunk.length);
    this.#output?.push(typeof chunk === 'string' && this.#output !== this.#download ? Buffer.from(chunk) : chunk);
  }

  onComplete() {
    this.#flow = undefined;
    if (channels.trailers.hasSubscribers && this.#hop) channels.trailers.publish({ request: this.#hop, trailers: [] });
    if (this.#following) return;
    this.#timing?.report();
    this.#output?.end();
    this.#stopListening();
  }

  /** @param {Error} cause */
  onError(cause) {
    if (this.#following) return;
    this.abort(new TypeError(this.#reject ? 'fetch failed' : 'terminated', { cause }), cause);
  }

  /** @returns {Buffer | undefined} memory for all of the body, whose end is filled without calls to onData */
  gather() {
    if (this.#flow?.gather === undefined || this.#timing !== undefined) return undefined;
    const size = Number(this.#headers?.get('content-length'));
    if (!(size > 0 && size <= MAX_GATHERED)) return undefined;
    const whole = Buffer.allocUnsafeSlow(size);
    return this.#flow.gather(whole) ? whole : undefined;
  }

  pause() {
    (this.#decoders?.at(-1) ?? this.#flow)?.pause();
  }

  resume() {
    (this.#decoders?.at(-1) ?? this.#flow)?.resume();
  }

  /** @type {(reason?: unknown, cause?: unknown) => void} */
  abort(reason, cause = reason) {
    if (channels.error.hasSubscribers && this.#hop && this.#flow)
      channels.error.publish({ request: this.#hop, error: cause });
    this.#following = false;
    this.#flow?.abort(reason);
    this.#flow = undefined;
    for (const decoder of this.#decoders ?? []) decoder.destroy();
    this.#stopListening();
    this.#reject?.(reason);
    this.#download?.fail(reason);
  }

  #stopListening() {
    this.#abortListener?.[Symbol.dispose]();
  }
}

/** @type {(input: any, init?: any) => Promise<Response>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => new Transfer(new RequestState(input, init), resolve, reject).send());
}

module.exports = { fetch };
