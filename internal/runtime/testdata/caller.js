// The calls of TestArguments: lists the functions of a target, and calls one with generated arguments.
'use strict';

require('internal/process/setup').prepare();
const values = require('internal/fuzz/values');

const { anyValue, below, evaluate, pick, remember, reseed, split, spoil, valueFor } = values;
const { report } = binding('fuzz');
const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

// Their work is rightly as large as a number that they are given.
const COSTLY = /pbkdf2|scrypt|argon2|prime|generate|DiffieHellman|derive|kmac|shake|hashLong|Histogram|sleep/i;
// No program chooses the natives' arguments, and V8 offers no way to check them. A loop rightly waits for its handles.
const SKIPPED = /^(native:(engine\.makeOp|(builtin|script)\.codeCache)|op:uv\.eventLoopRun)/;

let functions = [];

function inspect(error) {
  try {
    if (/^A fault in nodus/.test(error.message)) report(`fault ${error.message.split('\n')[0]}`);
    return String(error.message).split(/Received|'/)[0];
  } catch {
    return 'unreadable';
  }
}

values.onCallback = ([error, result]) => {
  inspect(error);
  remember(result);
};
process.on('uncaughtException', inspect);
process.on('unhandledRejection', inspect);

const isOurs = (value) => typeof value === 'function' && !/\[native code\]/.test(Function.prototype.toString.call(value));
const isClass = (name) => /\.[A-Z]\w*$/.test(name);

function read(owner, key) {
  try {
    return owner[key];
  } catch {
    return undefined;
  }
}

function collect(name, owner, depth, seen) {
  if (Object(owner) !== owner || seen.has(owner)) return;
  seen.add(owner);
  if (isOurs(owner) && depth === 0) functions.push({ name, callee: owner });
  for (const key of ownKeys(owner)) {
    if (typeof key !== 'string' || key === 'constructor' || key.startsWith('_')) continue;
    const callee = read(owner, key);
    if (isOurs(callee) && !seen.has(callee)) functions.push({ name: `${name}.${key}`, owner, callee });
    if (depth < 2) collect(`${name}.${key}`, callee, depth + (key === 'prototype' ? 0.5 : 1), seen);
  }
}

function open(target, declarations) {
  const [kind, group] = target.split(':');
  if (group === undefined) {
    let exported = globalThis;
    try {
      if (target !== 'globals') exported = require(target);
    } catch (error) {
      // A module that is not supported says so when it is loaded.
      if (!error.code) throw error;
      return 0;
    }
    collect(target, exported, 0, new Set(target === 'process' ? [] : [process]));
  } else {
    const listed = Object.entries(kind === 'op' ? binding(group) : native(group)).map(([key, callee]) => {
      const declared = new RegExp(`^ +${key}\\((.*)\\): `, 'm').exec(declarations);
      return { name: `${target}.${key}`, callee, parameters: declared && split(declared[1], ',') };
    });
    // Twice, so that each has the resources that the others make.
    functions = [...listed, ...listed];
  }
  functions = functions.filter(({ name }) => !SKIPPED.test(name));
  return functions.length;
}

/** Returns a word for how the call went, and its result. */
function attempt(name, call, texts) {
  report(`call ${name}(${texts})`);
  try {
    const result = call(texts.map(evaluate));
    remember(result);
    if (result instanceof Promise) result.then(remember, inspect);
    return { outcome: 'returned', result };
  } catch (error) {
    return { outcome: inspect(error) };
  }
}

function methodsOf(object) {
  const methods = [];
  for (let owner = object; Object(owner) === owner; owner = getPrototypeOf(owner)) {
    const keys = owner === object ? [] : ownKeys(owner);
    for (const key of keys) {
      if (typeof key !== 'string' || key === 'constructor' || key.startsWith('_')) continue;
      const { value, get, set } = getOwnPropertyDescriptor(owner, key);
      for (const callee of [value, get, set]) if (isOurs(callee)) methods.push({ key, callee });
    }
  }
  return methods;
}

function callMethods(name, object, cheap) {
  if (require('util').types.isProxy(object)) return;
  const methods = methodsOf(object);
  for (let i = 0; i < Math.min(methods.length, 4); i++) {
    const { key, callee } = pick(methods);
    const texts = Array.from({ length: below(callee.length + 2) }, () => anyValue(cheap));
    attempt(`${name}.${key}`, (args) => apply(callee, object, args), texts);
  }
}

function callFunction(index, calls, seed) {
  const { name, owner, callee, parameters } = functions[index];
  const cheap = COSTLY.test(name);
  const receiver = () => (name.includes('.prototype.') ? evaluate(pick(['made()', 'bytes(16)', 'resizable()'])) : owner);
  const call = (args) => (isClass(name) ? construct(callee, args) : apply(callee, receiver(), args));
  // Arguments that met a new outcome have probably passed one more check, so later calls vary those.
  const outcomes = new Set();
  const promising = [Array.from({ length: callee.length }, () => 'undefined')];
  for (let i = 0; i < calls; i++) {
    reseed(seed, `${name} ${index} ${i} of the calls`);
    let texts = [...(below(2) ? promising.at(-1) : pick(promising))];
    // Some of an op's callbacks are called again for as long as they throw.
    if (parameters) texts = parameters.map((declared) => valueFor(declared, cheap).replaceAll('thrower', 'spoiler'));
    else if (below(4) === 0) texts = Array.from({ length: below(6) }, () => anyValue(cheap));
    else texts[below(Math.min(texts.length + 1, 6))] = anyValue(cheap);
    const { outcome, result } = attempt(name, call, texts);
    if (!outcomes.has(outcome) || outcome === 'returned') promising.push(texts);
    outcomes.add(outcome);
    if (below(2)) spoil();
    callMethods(`${name}(${texts})`, result, cheap);
  }
}

// An exception here is the test's own, which must not pass for one that a call left uncaught.
const reporting =
  (hook) =>
  (...args) => {
    try {
      return hook(...args);
    } catch (error) {
      report(`fault ${args[0]}: ${JSON.stringify(error.stack)}`);
      return 0;
    }
  };
hooks.fuzzOpen = reporting(open);
hooks.fuzzCall = reporting(callFunction);
