// Streams of the oldest kind: emitters of 'data' and 'end', with at most pause() and resume().
'use strict';

const { isStdio, listenFirst } = require('internal/streams/pipe');

/** @type {(source: any, destination: any, options?: { end?: boolean }) => any} Stream.prototype.pipe */
function pipeEmitter(source, destination, options) {
  /** @type {[any, string, Function][]} */
  const added = [];
  const listen = (/** @type {any} */ emitter, /** @type {string} */ name, /** @type {Function} */ listener) => {
    added.push([emitter, name, listener]);
    if (name === 'error') listenFirst(emitter, name, listener);
    else emitter.on(name, listener);
  };
  const unlisten = () => {
    for (const [emitter, name, listener] of added.splice(0)) emitter.removeListener(name, listener);
  };

  listen(source, 'data', (/** @type {unknown} */ chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => source.readable && source.resume?.());
  if (options?.end !== false && !isStdio(destination)) {
    let hasEnded = false;
    for (const [name, method] of Object.entries({ end: 'end', close: 'destroy' })) {
      listen(source, name, () => {
        if (hasEnded) return;
        hasEnded = true;
        destination[method]?.();
      });
    }
  }
  listen(source, 'end', unlisten);
  listen(source, 'close', unlisten);
  listen(destination, 'close', unlisten);
  for (const emitter of [source, destination]) {
    listen(emitter, 'error', (/** @type {unknown} */ error) => {
      unlisten();
      if (emitter.listenerCount?.('error') === 0) emitter.emit('error', error);
    });
  }
  destination.emit('pipe', source);
  return destination;
}

/** @type {(readable: any, source: any) => any} readable.wrap() */
function wrapEmitter(readable, source) {
  const { failStream } = require('internal/streams/lifecycle');
  let stopped = false;
  readable._read = () => {
    if (!stopped) return;
    stopped = false;
    source.resume?.();
  };
  source.on('data', (/** @type {unknown} */ chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    stopped = true;
    source.pause();
  });
  source.on('end', () => readable.push(null));
  source.on('error', (/** @type {unknown} */ error) => failStream(readable, error));
  for (const name of ['close', 'destroy']) source.on(name, () => readable.destroy());
  for (const [name, member] of Object.entries(source)) {
    if (typeof member === 'function' && readable[name] === undefined) readable[name] = member.bind(source);
  }
  return readable;
}

/** @type {(source: any, options?: any) => any} a Readable that owns the source */
function readableAround(source, options) {
  const { Readable } = require('internal/streams/readable');
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  const destroy = (/** @type {unknown} */ error, /** @type {Function} */ callback) => {
    require('internal/streams/destroy_any').destroyAny(source, error);
    callback(error);
  };
  return wrapEmitter(new Readable({ objectMode, ...options, destroy }), source);
}

module.exports = { pipeEmitter, readableAround, wrapEmitter };
