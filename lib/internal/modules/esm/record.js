// One module as V8 holds it, for the loader and for node:vm.
'use strict';

const { setOwn } = require('internal/modules/cjs/module');

const engine = native('module');

/** V8's statuses, in their order. */
const Status = { unlinked: 0, linking: 1, linked: 2, evaluating: 3, evaluated: 4, errored: 5 };

/** @typedef {[specifier: string, attributes: Record<string, string>, isSource: boolean, offset: number]} Request */

class ModuleRecord {
  url;
  handle;
  /** @type {string | undefined} */
  format;
  /**
   * Its text, until it is linked.
   * @type {string | undefined}
   */
  source;
  /**
   * What each of its requests led to.
   * @type {ModuleRecord[] | undefined}
   */
  dependencies;
  isMain = false;
  /**
   * Sets the exports of a synthetic module.
   * @type {(() => void) | undefined}
   */
  run;
  /** @type {((meta: any, record: ModuleRecord) => void) | undefined} */
  initializeMeta;
  /**
   * Told of each module that imports it, by that module's source, or without one when anything may be read.
   * @type {((source?: string, request?: Request) => void) | undefined}
   */
  expose;
  /**
   * What an import in the source phase gets.
   * @type {object | undefined}
   */
  sourceObject;

  /**
   * @param {string} url
   * @param {any} handle
   */
  constructor(url, handle) {
    this.url = url;
    this.handle = handle;
    setOwn(handle, 'record', this);
  }

  /**
   * @param {string} url
   * @param {string[]} names
   * @param {(record: ModuleRecord) => void} run
   * @param {object} [sandbox]
   */
  static synthetic(url, names, run, sandbox) {
    const record = new ModuleRecord(url, engine.synthesize(url, names, sandbox));
    record.run = () => run(record);
    return record;
  }

  /** @returns {number} */
  get status() {
    return engine.status(this.handle);
  }

  /** @returns {Request[]} */
  get requests() {
    return this.listRequests(undefined);
  }

  /**
   * @param {object | undefined} noAttributes is shared by the requests that have none, unless it is undefined
   * @returns {Request[]}
   */
  listRequests(noAttributes) {
    return engine.requests(this.handle, noAttributes);
  }

  get namespace() {
    this.expose?.();
    return engine.namespaceOf(this.handle);
  }

  /** @param {ModuleRecord[]} dependencies */
  link(dependencies) {
    this.dependencies = dependencies;
    engine.link(
      this.handle,
      dependencies.map((dependency) => dependency.handle),
    );
  }

  /** @type {(name: string, value: unknown) => void} */
  setExport(name, value) {
    engine.setExport(this.handle, name, value);
  }

  sourcePhase() {
    if (this.sourceObject === undefined)
      throw require('internal/modules/errors').ERR_SOURCE_PHASE_NOT_DEFINED(this.url);
    return this.sourceObject;
  }
}

/** @typedef {{ record: ModuleRecord }} Handle */

hooks.evaluateSynthetic = (/** @type {Handle} */ { record }) => record.run();
hooks.moduleSource = (/** @type {Handle} */ { record }) => record.sourcePhase();
hooks.initializeMeta = (/** @type {Handle | undefined} */ handle, /** @type {object} */ meta) =>
  handle?.record.initializeMeta?.(meta, handle.record);

module.exports = { ModuleRecord, Status };
