// node:readline: lines from a stream, with editing when that is a terminal.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { ask, defineInterface, initialize } = require('internal/readline/interface');

/**
 * @this {any}
 * @param {any[]} args the options, or the input, output, completer and terminal
 */
function Interface(...args) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, args);
  initialize(this, args);
}

defineInterface(Interface, {
  /** @type {(query: string, options: any, callback?: Function) => void} */
  question(query, options, callback = options) {
    if (typeof callback === 'function') ask(this, query, options?.signal, callback);
  },

  /** @type {(text: string, done: Function) => void} */
  _askCompleter(text, done) {
    if (this.completer.length === 2) this.completer(text, done);
    else done(null, this.completer(text));
  },
});

/**
 * @this {any}
 * @type {(query: string, options?: any) => Promise<string>}
 */
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function question(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
};

/** @param {any[]} args */
const createInterface = (...args) => Reflect.construct(Interface, args);

module.exports = { Interface, clearLine, clearScreenDown, createInterface, cursorTo, moveCursor };
defineLazyExports(module.exports, 'internal/readline/keys', ['emitKeypressEvents']);
defineLazy(module.exports, 'promises', () => require('readline/promises'));
