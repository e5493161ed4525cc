// Sends a fetch through a dispatcher from the undici package, such as its ProxyAgent or MockAgent.
'use strict';

const { noop } = require('internal/util/functions');

/**
 * @param {any} dispatcher
 * @param {import('internal/fetch/hop').Hop} hop
 * @param {import('internal/fetch/pool').Handler} handler
 * @returns {import('internal/fetch/download').Flow}
 */
function dispatch(dispatcher, hop, handler) {
  const { origin, path, method, contentLength } = hop;
  const headers = {};
  for (let i = 0; i < hop.headers.length; i += 2) headers[hop.headers[i]] = hop.headers[i + 1];
  if (contentLength > 0) headers['content-length'] = `${contentLength}`;
  let live = true;
  let paused = false;
  /** @type {{ abort: Function, resume: Function, pause?: Function }} */
  let control = { abort: noop, resume: noop };
  /** @type {(given: any) => void} */
  const start = (given) => {
    control = given;
    if (!live) control.abort();
  };
  /** @type {(status: number, reason: string | undefined, pairs: any[][]) => void} */
  const respond = (status, reason, pairs) => {
    const lines = pairs.flatMap(([name, values]) => [values].flat().map((value) => `${name}: ${value}\r\n`));
    if (live && status >= 200) handler.onResponse(status, reason ?? '', lines.join(''));
  };
  const onData = (/** @type {Buffer} */ chunk) => {
    if (live) handler.onData(require('buffer').Buffer.from(chunk));
    return !paused;
  };
  const onComplete = () => live && handler.onComplete();
  const onError = (/** @type {Error} */ error) => live && handler.onError(error);
  // Dispatchers call one or the other of two generations of methods.
  const methods = {
    onConnect: (abort) => start({ abort, resume: noop }),
    onHeaders(status, raw, resume, reason) {
      const texts = raw.map((part) => (Array.isArray(part) ? part : part.toString('latin1')));
      control.resume = resume;
      respond(
        status,
        reason,
        texts.flatMap((name, i) => (i % 2 ? [] : [[name, texts[i + 1]]])),
      );
      return true;
    },
    onData,
    onComplete,
    onError,
    onRequestStart: start,
    onResponseStart: (_, status, fields, reason) => respond(status, reason, Object.entries(fields)),
    onResponseData: (_, chunk) => onData(chunk),
    onResponseEnd: onComplete,
    onResponseError: (_, error) => onError(error),
  };
  const body = hop.bytes ?? (hop.reader ? hop.chunks() : null);
  Promise.resolve()
    .then(() => dispatcher.dispatch({ origin, path, method, headers, body, maxRedirections: 0 }, methods))
    .catch(onError);
  return {
    pause() {
      paused = true;
      control.pause?.();
    },
    resume() {
      paused = false;
      control.resume();
    },
    abort(reason) {
      live = false;
      control.abort(reason);
    },
  };
}

module.exports = { dispatch };
