// EventSource, on top of fetch.
'use strict';

const { Buffer } = require('buffer');
const { EventStreamParser } = require('internal/eventsource/parser');
const { toSocketURL, requireArguments, toDictionary } = require('internal/fetch/idl');
const { fetch } = require('internal/fetch/transfer');
const { TIMEOUT_MAX, clearTimeout, setUnrefTimeout } = require('internal/timers/timeout');
const { AbortController } = require('internal/web/abort');
const { Event } = require('internal/web/event');
const { EventTarget, defineEventHandler } = require('internal/web/event_target');
const { defineInterface } = require('internal/web/interface');
const { MessageEvent } = require('internal/web/message_event');

const State = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };

/** @param {any} response */
const isEventStream = ({ status, headers }) =>
  status === 200 && /^text\/event-stream\s*(?:;|$)/i.test(headers.get('content-type') ?? '');

class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #dispatcher;
  #state = State.CONNECTING;
  #parser = new EventStreamParser();
  #aborter = new AbortController();
  /** @type {any} */
  #timer;

  /**
   * @param {unknown} url
   * @param {any} [init]
   */
  constructor(url, init = undefined) {
    super();
    requireArguments(arguments.length, 1, 'EventSource constructor');
    const { withCredentials, dispatcher, node } = toDictionary(init, 'EventSource constructor');
    this.#url = toSocketURL(`${url}`).href;
    this.#withCredentials = Boolean(withCredentials);
    this.#dispatcher = node?.dispatcher ?? dispatcher;
    this.#parser.retry = node?.reconnectionTime ?? this.#parser.retry;
    this.#connect();
  }

  async #connect() {
    const { lastEventId } = this.#parser;
    const headers = { accept: 'text/event-stream' };
    if (lastEventId !== '') headers['last-event-id'] = Buffer.from(lastEventId).toString('latin1');
    const options = { headers, cache: 'no-store', signal: this.#aborter.signal, dispatcher: this.#dispatcher };
    // A failure of the network is an ending like any other, and leads to another attempt.
    const fatal = await fetch(this.#url, options)
      .then((response) => this.#read(response))
      .catch(() => false);
    if (this.#state === State.CLOSED) return;
    if (fatal) {
      this.close();
    } else {
      this.#state = State.CONNECTING;
      this.#timer = setUnrefTimeout(() => this.#connect(), Math.min(this.#parser.retry, TIMEOUT_MAX)).ref();
    }
    this.dispatchEvent(new Event('error'));
  }

  /**
   * Returns whether the server has refused for good.
   * @param {any} response
   */
  async #read(response) {
    if (!isEventStream(response) || this.#state === State.CLOSED) return true;
    const { origin } = toSocketURL(response.url);
    const decoder = new (require('util').TextDecoder)();
    this.#parser.restart();
    this.#state = State.OPEN;
    this.dispatchEvent(new Event('open'));
    for await (const chunk of response.body) {
      for (const { type, ...content } of this.#parser.read(decoder.decode(chunk, { stream: true }))) {
        if (this.#state === State.OPEN) this.dispatchEvent(new MessageEvent(type, { ...content, origin }));
      }
    }
    return false;
  }

  close() {
    this.#state = State.CLOSED;
    clearTimeout(this.#timer);
    this.#aborter.abort();
  }

  get readyState() {
    return this.#state;
  }

  get url() {
    return this.#url;
  }

  get withCredentials() {
    return this.#withCredentials;
  }
}
for (const type of ['open', 'message', 'error']) defineEventHandler(EventSource.prototype, type);
defineInterface(EventSource, State);

module.exports = { EventSource };
