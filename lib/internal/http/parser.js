// The object at socket.parser, and the pool of them. Packages also drive one themselves, by numbered callbacks.
'use strict';

const { captureScope, destroyScope } = require('internal/async_scope');
const { splitFields } = require('internal/http/fields');
const { addBody, completeMessage, IncomingMessage, setHead } = require('internal/http/incoming');
const { Leniency, MessageReader, Says, codeOf, majorOf, methods, minorOf } = require('internal/http/reader');

const constants = {
  REQUEST: 1,
  RESPONSE: 2,
  kOnMessageBegin: 0,
  kOnHeaders: 1,
  kOnHeadersComplete: 2,
  kOnBody: 3,
  kOnMessageComplete: 4,
  kOnExecute: 5,
  kOnTimeout: 6,
  kLenientNone: 0,
  kLenientAll: 1023,
  kLenientHeaderValueRelaxed: 1024,
};

/** Calls a parser's numbered callbacks, or failing those, its onIncoming. */
class CallbackSink {
  /** @type {Error | undefined} */
  error;
  /**
   * What follows the head that was just read, or the end of an upgrade.
   * @type {Buffer | undefined}
   */
  rest;
  upgrading = false;
  upgraded = false;

  /**
   * @param {any} parser
   * @param {boolean} responses
   */
  constructor(parser, responses) {
    this.parser = parser;
    this.responses = responses;
  }

  /** @type {(word: number, target: string, fields: string) => void} */
  onHead(word, target, fields) {
    const { parser } = this;
    const keepAlive = (word & Says.KEEP_ALIVE) !== 0;
    this.upgrading = (word & Says.UPGRADE) !== 0;
    parser[constants.kOnMessageBegin]?.();
    let verdict;
    if (parser[constants.kOnHeadersComplete]) {
      const start = [codeOf(word), target, undefined, undefined];
      const head = [
        majorOf(word),
        minorOf(word),
        splitFields(fields),
        ...(this.responses ? [...start.slice(2), ...start.slice(0, 2)] : start),
      ];
      verdict = parser[constants.kOnHeadersComplete](...head, this.upgrading, keepAlive);
    } else {
      const message = new IncomingMessage(parser.socket);
      setHead(message, word, fields, parser);
      if (this.responses) Object.assign(message, { statusCode: codeOf(word), statusMessage: target });
      else Object.assign(message, { method: methods[codeOf(word)], url: target });
      parser.incoming = message;
      verdict = parser.onIncoming?.(message, keepAlive);
    }
    // One skips the body, and two also ends the parsing.
    this.upgrading ||= verdict === 2;
    parser.reader.expect(verdict === 1 || verdict === 2 ? 1 : 0);
  }

  /** @param {Buffer} chunk */
  onBody(chunk) {
    const { parser } = this;
    if (parser[constants.kOnBody]) parser[constants.kOnBody](chunk);
    else if (parser.incoming) addBody(parser.incoming, chunk);
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    const { parser } = this;
    this.upgraded = this.upgrading;
    if (trailers !== '') parser[constants.kOnHeaders]?.(splitFields(trailers), '');
    if (parser[constants.kOnMessageComplete]) parser[constants.kOnMessageComplete]();
    else if (parser.incoming) completeMessage(parser.incoming, trailers);
  }

  /** @param {Buffer} rest */
  onUnparsed(rest) {
    if (this.upgraded) this.rest = rest;
    else this.parser.reader.execute(rest);
  }

  /** @param {Error} error */
  onParseError(error) {
    this.error = error;
  }

  afterRead() {}
}

class HTTPParser {
  reader = new MessageReader();
  /** @type {any} */
  socket = null;
  /** @type {any} */
  incoming = null;
  /** @type {Function | null} */
  onIncoming = null;
  /** @type {CallbackSink | undefined} */
  #sink;

  /** @type {(type: number, resource: object, maxHeaderSize?: number, lenient?: number) => void} */
  initialize(type, resource, maxHeaderSize = 0, lenient = 0) {
    const responses = type === constants.RESPONSE;
    let leniency = lenient ? Leniency.INSECURE : Leniency.STRICT;
    if (lenient === constants.kLenientHeaderValueRelaxed) leniency = Leniency.RELAXED;
    this.#sink = new CallbackSink(this, responses);
    this.reader.start(this.#sink, { responses, maxHeaderSize, leniency, stepwise: true });
    this.reader.scope = captureScope(responses ? 'HTTPCLIENTREQUEST' : 'HTTPINCOMINGMESSAGE', resource);
  }

  /**
   * Returns an error, or how many bytes were HTTP.
   * @param {Uint8Array} data
   */
  execute(data) {
    const sink = this.#sink;
    if (sink) Object.assign(sink, { rest: undefined, upgraded: false });
    this.reader.execute(data);
    return sink?.error ?? data.length - (sink?.rest?.length ?? 0);
  }

  finish() {
    this.reader.finish();
    return this.#sink?.error;
  }

  /** @param {any} handle a socket's */
  consume(handle) {
    this.reader.attach(handle.owner);
  }

  unconsume() {
    this.reader.detach();
  }

  /** Takes the parser off its socket. */
  remove() {
    this.reader.detach();
  }

  /** Lets go of all that the parser refers to. */
  free() {
    this.#sink = undefined;
    this.reader.stop();
  }

  close() {
    this.reader.dispose();
  }
}
Object.assign(HTTPParser, constants);

const parsers = {
  max: 1000,
  /** @type {HTTPParser[]} */
  list: [],
  alloc: () => parsers.list.pop() ?? new HTTPParser(),
};

/** @type {(parser: any, request?: any, socket?: any) => void} */
function freeParser(parser, request, socket) {
  if (request) request.parser = null;
  if (socket) socket.parser = null;
  if (!parser) return;
  destroyScope(parser.reader.scope);
  parser.socket = parser.incoming = parser.onIncoming = null;
  parser.free();
  // One whose methods a program has replaced is not fit for another connection.
  if (parsers.list.length < parsers.max && !Object.hasOwn(parser, 'free')) parsers.list.push(parser);
  else parser.close();
}

module.exports = { HTTPParser, freeParser, parsers };
