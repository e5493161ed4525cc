// The navigator global.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR } = require('internal/errors');
const { defineInterface } = require('internal/web/interface');

const MACHINES = { x64: 'x86_64', ia32: 'i686' };

let constructed = false;

class Navigator {
  /** @type {Record<string, any>} */
  #known = {};

  constructor() {
    if (constructed) throw ERR_ILLEGAL_CONSTRUCTOR();
    constructed = true;
  }

  get hardwareConcurrency() {
    this.#known.cores ??= require('os').availableParallelism();
    return this.#known.cores;
  }

  get locks() {
    this.#known.locks ??= require('internal/worker/locks').locks;
    return this.#known.locks;
  }

  get language() {
    return this.languages[0];
  }

  get languages() {
    this.#known.languages ??= Object.freeze([new Intl.Collator().resolvedOptions().locale]);
    return this.#known.languages;
  }

  get userAgent() {
    this.#known.userAgent ??= `Node.js/${Number.parseInt(process.version.slice(1), 10)}`;
    return this.#known.userAgent;
  }

  get platform() {
    this.#known.platform ??= `Linux ${MACHINES[process.arch] ?? process.arch}`;
    return this.#known.platform;
  }
}

defineInterface(Navigator);

module.exports = { Navigator, navigator: new Navigator() };
