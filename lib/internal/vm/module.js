// vm.Module, vm.SourceTextModule and vm.SyntheticModule.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_INVALID_THIS } = require('internal/errors');
const { ModuleRecord, Status } = require('internal/modules/esm/record');
const { registerImporter } = require('internal/modules/referrers');
const { isModuleNamespaceObject } = require('internal/util/types');
const { warnExperimental } = require('internal/util/deprecate');
const validators = require('internal/validators');
const { importerId } = require('internal/vm/import');
const errors = require('internal/vm/module_errors');

const { validateFunction, validateInt32, validateObject, validateString } = validators;
const engine = native('module');

const STATUS_NAMES = Object.keys(Status);

/**
 * @typedef {object} State
 * @property {ModuleRecord} record
 * @property {object | undefined} context
 * @property {'linking' | 'errored' | undefined} phase what link() knows and V8 does not
 * @property {unknown} failure of link()
 * @property {Promise<State[]> | undefined} linking
 * @property {readonly any[] | undefined} requests
 * @property {readonly string[] | undefined} specifiers
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
/** @type {WeakMap<ModuleRecord, Module>} */
const owners = new WeakMap();
/**
 * How many modules each context has had to name.
 * @type {WeakMap<object, number>}
 */
const unnamed = new WeakMap();

/** @param {any} module */
function stateOf(module, type = 'Module') {
  if (!states.has(module)) throw ERR_INVALID_THIS(type);
  return states.get(module);
}

/** @param {State} state */
const statusOf = ({ phase, record }) => phase ?? STATUS_NAMES[record.status];

/** @param {State} state */
const errorOf = ({ phase, failure, record }) => (phase === 'errored' ? failure : engine.exception(record.handle));

/** @type {(state: State, status: string) => void} */
function expectStatus(state, status) {
  if (statusOf(state) !== status) throw errors.ERR_VM_MODULE_STATUS(`must be ${status}`);
}

/** @param {any} options */
function readIdentity({ context, identifier }) {
  warnExperimental('VM Modules');
  if (context !== undefined) {
    validateObject(context, 'context');
    if (!require('vm').isContext(context)) throw ERR_INVALID_ARG_TYPE('options.context', 'vm.Context', context);
  }
  if (identifier !== undefined) {
    validateString(identifier, 'options.identifier');
    return { context, identifier };
  }
  const count = unnamed.get(context ?? unnamed) ?? 0;
  unnamed.set(context ?? unnamed, count + 1);
  return { context, identifier: `vm:module(${count})` };
}

/** @type {(module: Module, record: ModuleRecord, context: object | undefined) => void} */
function adopt(module, record, context) {
  const unset = {
    phase: undefined,
    failure: undefined,
    linking: undefined,
    requests: undefined,
    specifiers: undefined,
  };
  states.set(module, { record, context, ...unset });
  owners.set(record, module);
}

/** @type {(importer: State, module: any) => State} */
function checkDependency(importer, module) {
  const state = states.get(module);
  if (state === undefined) throw errors.ERR_VM_MODULE_NOT_MODULE();
  if (state.context !== importer.context) throw errors.ERR_VM_MODULE_DIFFERENT_CONTEXT();
  return state;
}

/**
 * Asks the linker for each of one module's requests.
 * @type {(state: State, linker: Function) => Promise<State[]>}
 */
async function askLinker(state, linker) {
  const { record } = state;
  const ask = async (/** @type {import('internal/modules/esm/record').Request} */ [specifier, attributes]) => {
    const found = checkDependency(
      state,
      await linker(specifier, owners.get(record), { attributes, assert: attributes }),
    );
    if (statusOf(found) !== 'errored') return found;
    throw errors.ERR_VM_MODULE_LINK_FAILURE(`request for '${specifier}' resolved to an errored module`, errorOf(found));
  };
  const dependencies = await Promise.all(record.requests.map(ask));
  record.link(dependencies.map((dependency) => dependency.record));
  return dependencies;
}

/**
 * Graphs that are linked at once may share modules; the linker is asked once for each.
 * @type {(state: State, linker: Function, seen: Set<State>) => Promise<void>}
 */
async function linkGraph(state, linker, seen) {
  if (seen.has(state) || state.record.status !== Status.unlinked) return;
  seen.add(state);
  state.phase ??= 'linking';
  try {
    state.linking ??= askLinker(state, linker);
    await Promise.all((await state.linking).map((dependency) => linkGraph(dependency, linker, seen)));
    state.phase = undefined;
  } catch (error) {
    Object.assign(state, { phase: 'errored', failure: error });
    throw error;
  }
}

class Module {
  constructor() {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
  }

  get identifier() {
    return stateOf(this).record.url;
  }

  get context() {
    return stateOf(this).context;
  }

  get namespace() {
    const { record } = stateOf(this);
    if (record.status < Status.linked) throw errors.ERR_VM_MODULE_STATUS('must not be unlinked or linking');
    return record.namespace;
  }

  get status() {
    return statusOf(stateOf(this));
  }

  get error() {
    expectStatus(stateOf(this), 'errored');
    return errorOf(stateOf(this));
  }

  /** @param {Function} linker */
  async link(linker) {
    const state = stateOf(this);
    validateFunction(linker, 'linker');
    if (state.record.run !== undefined) return;
    if (statusOf(state) === 'linked') throw errors.ERR_VM_MODULE_ALREADY_LINKED();
    expectStatus(state, 'unlinked');
    await linkGraph(state, linker, new Set());
    engine.instantiate(state.record.handle, state.context);
  }

  /** @param {{ timeout?: number, breakOnSigint?: boolean }} [options] */
  evaluate(options = {}) {
    try {
      const { record, context } = stateOf(this);
      validateObject(options, 'options');
      const { timeout, breakOnSigint = false } = options;
      if (timeout !== undefined) validators.validateUint32(timeout, 'options.timeout', true);
      validators.validateBoolean(breakOnSigint, 'options.breakOnSigint');
      if (record.status < Status.linked || record.status === Status.evaluating) {
        throw errors.ERR_VM_MODULE_STATUS('must be one of linked, evaluated, or errored');
      }
      const promise = engine.evaluate(record.handle, context, timeout, breakOnSigint);
      // To await a promise of a context with its own microtasks, that context would have to run again.
      return context === undefined ? promise : new Promise((resolve, reject) => promise.then(resolve, reject));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @type {(depth: number, options: object, inspect: Function) => unknown} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const state = stateOf(this);
    if (depth < 0) return `[${this.constructor.name}]`;
    const fields = { status: statusOf(state), identifier: state.record.url, context: state.context };
    const shown = Object.setPrototypeOf(fields, Object.getPrototypeOf(this));
    return inspect(shown, { ...options, customInspect: false });
  }
}

class SourceTextModule extends Module {
  /**
   * @param {string} sourceText
   * @param {any} [options]
   */
  constructor(sourceText, options = {}) {
    super();
    validateString(sourceText, 'sourceText');
    validateObject(options, 'options');
    const { lineOffset = 0, columnOffset = 0, initializeImportMeta, importModuleDynamically, cachedData } = options;
    validateInt32(lineOffset, 'options.lineOffset');
    validateInt32(columnOffset, 'options.columnOffset');
    if (initializeImportMeta !== undefined) validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
      throw ERR_INVALID_ARG_TYPE('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
    }
    // The id leads back to this object, which keeps it alive for as long as its code can ask for import.meta.
    const id = registerImporter(
      Object.assign(forwardTo(importerId(importModuleDynamically, () => this)), { module: this }),
    );
    const { context, identifier } = readIdentity(options);
    const [handle, rejected, sourceMapURL] = engine.compile(
      sourceText,
      identifier,
      lineOffset,
      columnOffset,
      id,
      cachedData,
      context,
    );
    if (rejected) throw errors.ERR_VM_MODULE_CACHED_DATA_REJECTED();
    engine.keepScript(handle);
    const record = new ModuleRecord(identifier, handle);
    record.initializeMeta = (meta) => initializeImportMeta?.(meta, this);
    adopt(this, record, context);
    this.sourceMapURL = sourceMapURL;
  }

  get moduleRequests() {
    const state = stateOf(this, 'SourceTextModule');
    state.requests ??= Object.freeze(
      state.record.requests.map(([specifier, attributes, isSource]) =>
        Object.freeze({
          __proto__: null,
          specifier,
          attributes: Object.freeze(attributes),
          phase: isSource ? 'source' : 'evaluation',
        }),
      ),
    );
    return state.requests;
  }

  get dependencySpecifiers() {
    const state = stateOf(this, 'SourceTextModule');
    state.specifiers ??= Object.freeze(state.record.requests.map(([specifier]) => specifier));
    return state.specifiers;
  }

  /** @param {Module[]} modules one for each of moduleRequests */
  linkRequests(modules) {
    const state = stateOf(this, 'SourceTextModule');
    expectStatus(state, 'unlinked');
    validators.validateArray(modules, 'modules');
    const records = modules.map((module) => checkDependency(state, module).record);
    const { requests } = state.record;
    if (records.length !== requests.length) {
      throw errors.ERR_MODULE_LINK_MISMATCH(
        `Modules to be linked must match the ${requests.length} requests of '${state.record.url}'`,
      );
    }
    const chosen = new Map();
    requests.forEach(([specifier, attributes], i) => {
      const key = JSON.stringify([specifier, Object.entries(attributes).sort()]);
      if ((chosen.get(key) ?? records[i]) !== records[i]) {
        throw errors.ERR_MODULE_LINK_MISMATCH(
          `Module request '${specifier}' at index ${i} must be linked to the same module`,
        );
      }
      chosen.set(key, records[i]);
    });
    state.record.link(records);
  }

  instantiate() {
    const state = stateOf(this, 'SourceTextModule');
    expectStatus(state, 'unlinked');
    if (state.record.dependencies === undefined) throw errors.ERR_VM_MODULE_LINK_FAILURE('module is not linked');
    engine.instantiate(state.record.handle, state.context);
  }

  hasAsyncGraph() {
    const { record } = stateOf(this, 'SourceTextModule');
    if (record.status < Status.linked) throw errors.ERR_VM_MODULE_STATUS('must be instantiated');
    return engine.isGraphAsync(record.handle);
  }

  hasTopLevelAwait() {
    return engine.hasTopLevelAwait(stateOf(this, 'SourceTextModule').record.handle);
  }

  createCachedData() {
    const { record } = stateOf(this, 'SourceTextModule');
    if (record.status >= Status.evaluating) throw errors.ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA();
    return engine.codeCache(record.handle);
  }
}

/**
 * @param {symbol} id
 * @returns {import('internal/modules/referrers').Importer}
 */
function forwardTo(id) {
  return (specifier, attributes, isSource, name) => hooks.importDynamically(id, name, specifier, attributes, isSource);
}

class SyntheticModule extends Module {
  /**
   * @param {string[]} exportNames
   * @param {Function} evaluateCallback
   * @param {any} [options]
   */
  constructor(exportNames, evaluateCallback, options = {}) {
    super();
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw ERR_INVALID_ARG_TYPE('exportNames', 'Array of unique strings', exportNames);
    }
    const names = new Set();
    for (const name of exportNames) {
      if (names.has(name)) throw ERR_INVALID_ARG_VALUE(`exportNames.${name}`, name, 'is duplicated');
      names.add(name);
    }
    validateFunction(evaluateCallback, 'evaluateCallback');
    validateObject(options, 'options');
    const { context, identifier } = readIdentity(options);
    const record = ModuleRecord.synthetic(identifier, [...names], () => evaluateCallback.call(this), context);
    engine.instantiate(record.handle, context);
    adopt(this, record, context);
  }

  /** @type {(name: string, value: unknown) => void} */
  setExport(name, value) {
    const { record } = stateOf(this, 'SyntheticModule');
    validateString(name, 'name');
    record.setExport(name, value);
  }
}

/**
 * What import() gives for the answer of an importModuleDynamically callback.
 * @type {(answer: any, isSource: boolean) => unknown}
 */
function importResult(answer, isSource) {
  if (isModuleNamespaceObject(answer) && !isSource) return answer;
  const state = states.get(answer);
  if (state === undefined) throw errors.ERR_VM_MODULE_NOT_MODULE();
  if (statusOf(state) === 'errored') throw errorOf(state);
  return isSource ? state.record.sourcePhase() : answer.namespace;
}

module.exports = { Module, SourceTextModule, SyntheticModule, importResult };
