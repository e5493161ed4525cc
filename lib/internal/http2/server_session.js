// A server's session.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_OUT_OF_RANGE } = require('internal/errors');
const { END_STREAM } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { openServerStream } = require('internal/http2/server_stream');
const { Http2Session, liveCore } = require('internal/http2/session');
const { isUint32, validateString } = require('internal/validators');

const ops = binding('http2');

/** What the smallest frame leaves for text. */
const MAX_TEXT = 16382;

/** @type {import('internal/http2/session_core').SessionCore['acceptStream']} */
function acceptRequest(session, id, headers, flags, raw) {
  const stream = openServerStream(session, id, headers, (flags & END_STREAM) !== 0);
  session.owner.emit('stream', stream, headers, flags, raw);
}

/** @param {any} source a URL as text, or an object with an origin */
function originOf(source) {
  if (typeof source === 'string') return new (require('internal/url/url').URL)(source).origin;
  return typeof source === 'object' && source !== null ? source.origin : source;
}

class ServerHttp2Session extends Http2Session {
  #server;

  /**
   * @param {any} options
   * @param {any} socket
   * @param {any} [server]
   */
  constructor(options, socket, server) {
    super(true, options, socket, acceptRequest);
    this.#server = server;
  }

  get server() {
    return this.#server;
  }

  /** @type {(alt: string, originOrStream: any) => void} */
  altsvc(alt, originOrStream) {
    const core = liveCore(this);
    let stream = 0;
    let origin = '';
    if (typeof originOrStream === 'number') {
      stream = originOrStream;
      if (!isUint32(stream) || stream === 0) throw ERR_OUT_OF_RANGE('originOrStream', `> 0 && < ${2 ** 32}`, stream);
    } else if (originOrStream !== undefined) {
      origin = originOf(originOrStream);
      if (typeof origin !== 'string') {
        throw ERR_INVALID_ARG_TYPE('originOrStream', ['string', 'number', 'URL', 'object'], originOrStream);
      }
      if (origin === 'null' || origin === '') throw errors.ALTSVC_INVALID_ORIGIN();
    }
    validateString(alt, 'alt');
    if (!/^[\t\x20-\x5b\x5d-\x7e\x80-\xff]*$/.test(alt)) throw require('internal/http/errors').ERR_INVALID_CHAR('alt');
    if (alt.length + origin.length > MAX_TEXT) throw errors.ALTSVC_LENGTH();
    core.whenConnected(() => ops.sessionAltSvc(core.id, stream, origin, alt));
  }

  /** @param {unknown[]} sources */
  origin(...sources) {
    const core = liveCore(this);
    const origins = sources.map(originOf);
    let size = -2;
    for (const origin of origins) {
      validateString(origin, 'origin');
      if (origin === 'null') throw errors.INVALID_ORIGIN();
      size += 2 + origin.length;
    }
    if (size > MAX_TEXT) throw errors.ORIGIN_LENGTH();
    if (origins.length > 0) core.whenConnected(() => ops.sessionOrigins(core.id, origins));
  }
}

module.exports = { ServerHttp2Session };
