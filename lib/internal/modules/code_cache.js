// Keeps the compiled code of a program's modules on disk for its next run.
'use strict';

const ops = binding('loader');
const scripts = native('script');

// Until a program has this much source, compiling it is quicker than looking for its cache.
const LEAST_SOURCE_LENGTH = 8192;

/** module.enableCompileCache changes these. */
const settings = {
  /** @type {string | undefined} */
  directory: undefined,
  /** @type {boolean | undefined} */
  isOpen: undefined,
};

let lengthSoFar = 0;
/** @type {string | undefined} */
let firstName;

/**
 * The function or module from each call of findCode since the last save, if it compiled.
 * @type {any[]}
 */
let compiled = [];

/** Go already has the hash of this. */
let lastRead = '';

/**
 * @param {string} filename
 * @returns {string}
 */
function readModule(filename) {
  lastRead = '';
  lastRead = scripts.adoptSource(ops.readModule(filename));
  return lastRead;
}

function open() {
  const { NODE_COMPILE_CACHE, NODE_DISABLE_COMPILE_CACHE } = process.env;
  if (NODE_DISABLE_COMPILE_CACHE) return false;
  const module = firstName.replace(/^file:\/\//, '');
  return ops.openCodeCache(NODE_COMPILE_CACHE || settings.directory || '', module, scripts.cacheVersionTag());
}

/**
 * @param {string} source
 * @param {string} name
 * @param {'commonjs' | 'module'} kind
 * @param {(source: string, name: string, code: Uint8Array | undefined) => any[]} compile
 */
function compileWithCache(source, name, kind, compile) {
  firstName ??= name;
  lengthSoFar += source.length;
  if (lengthSoFar >= LEAST_SOURCE_LENGTH) settings.isOpen ??= open();
  if (!settings.isOpen) return compile(source, name, undefined);
  const code = ops.findCode(`${kind} ${name}`, source === lastRead ? null : source, source.length);
  const number = compiled.push(undefined) - 1;
  const result = compile(source, name, code?.length > 0 ? code : undefined);
  if (result[1]) ops.rejectCode();
  if (kind === 'module') native('module').keepScript(result[0]);
  compiled[number] = result[0];
  return result;
}

function saveCodeCache() {
  if (compiled.length === 0) return;
  const units = compiled;
  compiled = [];
  const numbers = ops.codeWorthSaving();
  for (let i = 0; i < numbers.length; i++) {
    const unit = units[numbers[i]];
    if (unit !== undefined)
      ops.stageCode(numbers[i], native(typeof unit === 'function' ? 'script' : 'module').codeCache(unit));
  }
  ops.saveCode();
}

hooks.saveCodeCache = saveCodeCache;

module.exports = { compileWithCache, readModule, saveCodeCache, settings };
