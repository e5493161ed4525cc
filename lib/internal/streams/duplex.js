// Duplex: a Readable that also has a writable side.
'use strict';

const { defineAccessors, defineMethods, inherit, openStream } = require('internal/streams/base');
const { Readable, addReadableSide } = require('internal/streams/readable');
const { addWritableSide, writingAccessors, writingMethods } = require('internal/streams/writable');

/**
 * @this {any}
 * @param {any} [options]
 */
function Duplex(options) {
  if (!(this instanceof Duplex)) return new /** @type {any} */ (Duplex)(options);
  addReadableSide(this, options, true);
  addWritableSide(this, options, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  const { _readableState: input, _writableState: output } = /** @type {any} */ (this);
  if (options?.readable === false) {
    Object.assign(input, { readable: false, ended: true, endEmitted: true });
  }
  if (options?.writable === false) {
    Object.assign(output, { writable: false, ending: true, ended: true, finished: true });
  }
  openStream(this, options);
}

const prototype = inherit(Duplex, Readable);
defineMethods(prototype, writingMethods);
defineAccessors(prototype, writingAccessors);
defineAccessors(prototype, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = this._writableState.destroyed = value;
  },
});

defineMethods(Duplex, {
  /** @type {(body: unknown) => any} */
  from: (body) => require('internal/streams/duplex_from').toDuplex(body, 'body'),
  /** @type {(pair: any, options?: any) => any} */
  fromWeb: (pair, options) => require('internal/webstreams/from_web').duplexFromWeb(pair, options),
  /** @type {(stream: any, options?: any) => any} */
  toWeb: (stream, options) => require('internal/webstreams/to_web').duplexToWeb(stream, options),
});

module.exports = { Duplex: /** @type {any} */ (Duplex) };
