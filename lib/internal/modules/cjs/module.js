// The Module class. Tools replace its members, so the loader always reaches them through it.
'use strict';

const { getOption } = require('internal/options');

const { dirname } = require('path');

/** What the loader keeps about a module, out of the program's sight. */
class Notes {
  /** @type {any} */
  parent;
  isMain = false;
  /** Made for an import that has not yet run it. */
  pending = false;
  /**
   * Its exports as it ended, which is what an import that was waiting for it gets.
   * @type {{ exports: unknown } | undefined}
   */
  finished;
  /** Its exports are watched for reads in a cycle. */
  watched = false;
  /** @type {string | undefined} */
  url;
  /** @type {string | undefined} */
  format;
  /** @type {string | undefined} */
  source;
  /**
   * The source, if it had to be compiled to tell its format.
   * @type {Function | undefined}
   */
  body;
}

/** @type {WeakMap<object, Notes>} */
const allNotes = new WeakMap();

/** @param {object} module */
function notesOf(module) {
  let notes = allNotes.get(module);
  if (notes === undefined) {
    notes = new Notes();
    allNotes.set(module, notes);
  }
  return notes;
}

const loading = { isPreloading: false };

/**
 * @this {any}
 * @param {string} [id]
 * @param {any} [parent]
 */
function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = dirname(id);
  // Whatever a program has put on Object.prototype.
  Object.defineProperty(this, 'exports', { value: {}, writable: true, enumerable: true, configurable: true });
  this.filename = null;
  this.loaded = false;
  this.children = [];
  notesOf(this).parent = parent;
  parent?.children?.push(this);
}

function warnOfParent() {
  if (!getOption('--pending-deprecation')) return;
  require('internal/util/deprecate').warnDeprecated(
    'module.parent is deprecated due to accuracy issues. Please use require.main to find program entry point instead.',
    'DEP0144',
  );
}

Object.defineProperties(Module.prototype, {
  isPreloading: { get: () => loading.isPreloading },
  parent: {
    get() {
      warnOfParent();
      return notesOf(this).parent;
    },
    set(parent) {
      warnOfParent();
      notesOf(this).parent = parent;
    },
  },
});

module.exports = { Module: /** @type {any} */ (Module), loading, notesOf };
