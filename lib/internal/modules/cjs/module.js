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

/** Gives any object a private field, which costs the garbage collector less than a WeakMap. */
class Noted extends class {
  /** @param {object} module */
  constructor(module) {
    // biome-ignore lint/correctness/noConstructorReturn: the subclass adds its field to this object
    return module;
  }
} {
  #notes = new Notes();

  /** @param {object} module */
  static of(module) {
    return (#notes in module ? module : new Noted(module)).#notes;
  }
}

const notesOf = Noted.of;

/**
 * path.dirname, quicker for the usual name.
 * @param {string} filename
 */
function folderOf(filename) {
  const slash = typeof filename === 'string' ? filename.lastIndexOf('/') : -1;
  return slash > 1 && slash < filename.length - 1 ? filename.slice(0, slash) : dirname(filename);
}

/**
 * Assigns a property, whatever a program has put on Object.prototype.
 * @type {(target: any, name: string, value: unknown) => void}
 */
function setOwn(target, name, value) {
  if (name in target)
    Object.defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
  else target[name] = value;
}

const loading = { isPreloading: false };

/**
 * @this {any}
 * @param {string} [id]
 * @param {any} [parent]
 */
function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = folderOf(id);
  setOwn(this, 'exports', {});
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

module.exports = { Module: /** @type {any} */ (Module), folderOf, loading, notesOf, setOwn };
