// Keeps the compiled code of a program's modules on disk for its next run, and any text that is worked out from them.
'use strict';

const { FastBuffer } = require('internal/buffer/fast');

const ops = binding('loader');
const modules = native('module');
const scripts = native('script');

// Until a program has this much source, compiling it is quicker than looking for its cache.
const LEAST_EFFORT = 8192;
// The time that a character takes in each kind of work, against compiling it.
const COSTS = { exports: 1, typescript: 16 };
const SCRATCH_SIZE = 256 * 1024;

/** module.enableCompileCache changes these. */
const settings = {
  /** @type {string | undefined} */
  directory: undefined,
  /** @type {boolean | undefined} */
  isOpen: undefined,
};

let effortSoFar = 0;
/** @type {string | undefined} */
let firstName;

/**
 * The function, module or text from each call of findCode since the last save, unless making it failed.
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
  const module = firstName.startsWith('file://') ? firstName.slice('file://'.length) : firstName;
  return ops.openCodeCache(NODE_COMPILE_CACHE || settings.directory || '', module, scripts.cacheVersionTag());
}

/**
 * V8 keeps nothing of the code that it is given, so most modules' can use the same memory.
 * @type {ArrayBuffer | undefined}
 */
let scratch;

/**
 * Returns what the cache has for a source, or null if there is no cache. Otherwise it adds a place to `compiled`.
 * @param {string} source
 * @param {string} name
 * @param {string} kind
 * @param {number} effort what the cache would save, as the length of source that compiles in that time
 * @returns {Buffer | undefined | null}
 */
function lookUp(source, name, kind, effort) {
  if (settings.isOpen === undefined) {
    firstName ??= name;
    effortSoFar += effort;
    if (effortSoFar >= LEAST_EFFORT) settings.isOpen = open();
  }
  const wasRead = source === lastRead && source !== '';
  // Sources that differ only in a lone surrogate have the same UTF-8.
  if (!settings.isOpen || !(wasRead || source.isWellFormed())) return null;
  const size = ops.findCode(`${kind} ${name}`, wasRead, wasRead ? null : source, effort);
  const number = compiled.length;
  compiled[number] = undefined;
  if (size === 0) return undefined;
  scratch ??= new ArrayBuffer(SCRATCH_SIZE);
  const code = size <= SCRATCH_SIZE ? new FastBuffer(scratch, 0, size) : new FastBuffer(size);
  if (ops.readCode(number, code)) return code;
  ops.rejectCode(number);
  return undefined;
}

/**
 * @param {string} source
 * @param {string} name
 * @param {'commonjs' | 'module'} kind
 * @param {(source: string, name: string, code: Uint8Array | undefined) => any[]} compile
 */
function compileWithCache(source, name, kind, compile) {
  const code = lookUp(source, name, kind, source.length);
  if (code === null) return compile(source, name, undefined);
  const number = compiled.length - 1;
  const result = compile(source, name, code);
  if (result[1]) ops.rejectCode(number);
  if (kind === 'module') modules.keepScript(result[0]);
  compiled[number] = result[0];
  return result;
}

/**
 * @param {string} source
 * @param {string} name
 * @param {keyof COSTS} kind
 * @param {(source: string) => string} derive depends on nothing but the source, and gives well-formed text
 */
function deriveWithCache(source, name, kind, derive) {
  const saved = lookUp(source, name, kind, source.length * COSTS[kind]);
  if (saved === null) return derive(source);
  const number = compiled.length - 1;
  const text = saved === undefined ? derive(source) : saved.toString();
  compiled[number] = text;
  return text;
}

/** @param {any} unit from `compiled` */
function bytesOf(unit) {
  if (typeof unit === 'string') return unit;
  return (typeof unit === 'function' ? scripts : modules).codeCache(unit);
}

function saveCodeCache() {
  if (compiled.length === 0) return;
  const units = compiled;
  compiled = [];
  const numbers = ops.codeWorthSaving();
  for (let i = 0; i < numbers.length; i++) {
    const unit = units[numbers[i]];
    if (unit !== undefined) ops.stageCode(numbers[i], bytesOf(unit));
  }
  ops.saveCode();
}

hooks.saveCodeCache = saveCodeCache;

module.exports = { compileWithCache, deriveWithCache, readModule, saveCodeCache, settings };
