// The first script of every runtime: it gives the library require() and binding(), then loads the rest.
// It runs once, when the snapshot is made, as the body of function (native, hooks).
'use strict';

const { makeOp, locate } = native('engine');
const { compile, codeCache } = native('builtin');

const DESCRIBE_OP = 1 << 16;
const describe = makeOp(DESCRIBE_OP, 'describe');

// Plain objects, so that nothing a program does to Map can break loading.
const bindings = { __proto__: null };
const modules = { __proto__: null };
const nativeGroups = { __proto__: null };

const process = Object.create(function process() {}.prototype);

/** @param {string} name */
function loadBinding(name) {
  if (bindings[name]) return bindings[name];
  const described = describe(name);
  if (!described) throw new Error(`No such binding: ${name}`);
  const ops = {};
  for (let i = 0; i < described.length; i += 2) ops[described[i]] = makeOp(described[i + 1], described[i]);
  bindings[name] = ops;
  return ops;
}

/** @param {string} group */
function loadNatives(group) {
  nativeGroups[group] ??= native(group);
  return nativeGroups[group];
}

/**
 * @param {string} id
 * @returns {Function}
 */
function compileModule(id) {
  const found = loadBinding('core').builtin(id);
  if (!found) throw Object.assign(new Error(`No such built-in module: ${id}`), { code: 'ERR_UNKNOWN_BUILTIN_MODULE' });
  return compile(found[0], `node:${id}`, found[1], hooks.building);
}

/** @param {string} id */
function requireModule(id) {
  const loaded = modules[id];
  if (loaded) return loaded.exports;
  const body = compileModule(id);
  const module = { exports: {} };
  modules[id] = module;
  let finished = false;
  try {
    body(module.exports, requireModule, module, process, loadBinding, loadNatives, hooks);
    finished = true;
  } finally {
    if (!finished) delete modules[id];
  }
  return module.exports;
}

/** @param {Error} error */
function describeFailure(error) {
  const [file, line] = locate(error) ?? [];
  return `${file}:${line}: ${error.stack}`;
}

hooks.compileBuiltin = (/** @type {string} */ id) => {
  hooks.building = true;
  try {
    return id === 'internal/bootstrap/realm' ? {} : { cache: codeCache(compileModule(id)) };
  } catch (error) {
    return { failure: describeFailure(error) };
  }
};
hooks.load = (/** @type {string} */ id) => void requireModule(id);
hooks.isLoaded = (/** @type {string} */ id) => id in modules;
// Until the buffer module takes over.
hooks.wrapBuffer = (/** @type {ArrayBuffer} */ memory) => new Uint8Array(memory);

hooks.bootstrap = () => {
  hooks.building = true;
  try {
    requireModule('internal/bootstrap/snapshot');
  } catch (error) {
    return describeFailure(error);
  }
  hooks.building = false;
};
