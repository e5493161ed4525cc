// Warns when a module in a require cycle reads an export that is not there yet.
'use strict';

const { notesOf } = require('internal/modules/cjs/module');
const { isProxy } = require('internal/util/types');

/** @param {string | symbol} name */
function warnMissing(name) {
  // Transpiled code asks every module this.
  if (name === '__esModule') return;
  const message = `Accessing non-existent property '${String(name)}' of module exports inside circular dependency`;
  process.emitWarning(message, 'Warning', undefined, watcher.get);
}

/** @type {ProxyHandler<any>} */
const watcher = {
  get: (target, name) => (name in target ? target[name] : warnMissing(name)),
  getOwnPropertyDescriptor(target, name) {
    if (!Object.hasOwn(target, name)) warnMissing(name);
    return Reflect.getOwnPropertyDescriptor(target, name);
  },
};

/** The prototype of exports while they are watched. */
const watching = new Proxy({}, Object.setPrototypeOf(watcher, null));

/** @type {(exports: any, prototype: object) => boolean} */
const inherits = (exports, prototype) =>
  Object(exports) === exports && !isProxy(exports) && Object.getPrototypeOf(exports) === prototype;

/**
 * The exports so far of a module that is still running.
 * @type {(module: any, parent: any) => unknown}
 */
function enter(module, parent) {
  const { exports } = module;
  const notes = notesOf(module);
  if (notes.format === 'module') {
    const { ERR_REQUIRE_CYCLE_MODULE } = require('internal/modules/errors');
    throw ERR_REQUIRE_CYCLE_MODULE(`require() ES Module ${module.filename}`, (notes.parent ?? parent)?.filename);
  }
  if (inherits(exports, Object.prototype) && !exports.__esModule) {
    notes.watched = true;
    Reflect.setPrototypeOf(exports, watching);
  }
  return exports;
}

/** @param {any} module */
function leave({ exports }) {
  if (inherits(exports, watching)) Reflect.setPrototypeOf(exports, Object.prototype);
}

module.exports = { enter, leave };
