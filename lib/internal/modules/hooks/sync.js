// module.registerHooks.
'use strict';

const { interceptors } = require('internal/modules/cjs/load');
const { chains, customizeImports } = require('internal/modules/hooks/import');
const { validateFunction } = require('internal/validators');

const KINDS = /** @type {const} */ (['resolve', 'load']);

class ModuleHooks {
  /** @type {Set<object>} */
  #links = new Set();

  /** @param {{ resolve?: Function, load?: Function }} given */
  constructor({ resolve, load }) {
    this.resolve = resolve;
    this.load = load;
    const kinds = KINDS.filter((kind) => this[kind] !== undefined);
    for (const kind of kinds) validateFunction(this[kind], `hooks.${kind}`);
    for (const kind of kinds) {
      const link = { hook: this[kind], label: kind };
      this.#links.add(link);
      // A new list, since a chain may be running.
      chains[kind] = [...chains[kind], link];
    }
    Object.freeze(this);
  }

  deregister() {
    for (const kind of KINDS) chains[kind] = chains[kind].filter((link) => !this.#links.has(link));
  }

  [Symbol.dispose]() {
    this.deregister();
  }
}

/** @param {{ resolve?: Function, load?: Function }} given */
function registerHooks(given) {
  const registered = new ModuleHooks(given);
  interceptors.hooks = require('internal/modules/hooks/require');
  customizeImports();
  return registered;
}

module.exports = { registerHooks };
