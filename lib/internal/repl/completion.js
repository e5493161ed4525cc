// Tab completion of commands, module names, variables and properties. It calls no getter of the program's.
'use strict';

const { builtinModules } = require('internal/modules/builtins');
const { isVariable, runScript } = require('internal/repl/evaluate');
const { isProxy } = require('internal/util/types');

const KEYWORDS =
  'async await break case catch class const continue debugger default delete do else export extends false finally for ' +
  'function if import in instanceof let new null return switch this throw true try typeof var void while yield';
const NAME = /^[A-Za-z_$][\w$]*$/;
const COMMAND = /^\s*\.(\w*)$/;
const SPECIFIER = /\b(?:require|import)\s*\(\s*['"`]([^'"`]*)$/;
const STEP = /^[\w$]+|\??\.([\w$]+)|(?:\?\.)?\[(?:(\d+)|"([^"\\]*)"|'([^'\\]*)')\]/g;
const CHAIN =
  /(?<![\w$.)\]'"`])([A-Za-z_$][\w$]*(?:\??\.[\w$]+|(?:\?\.)?\[(?:\d+|"[^"\\]*"|'[^'\\]*')\])*\??\.|)[\w$]*$/;

/**
 * The names on an object and on each of its prototypes.
 * @type {(value: any) => string[][]}
 */
function propertyGroups(value) {
  const groups = [];
  for (let object = Object(value); object !== null && !isProxy(object); object = Object.getPrototypeOf(object)) {
    const isList = ArrayBuffer.isView(object) || (Array.isArray(object) && object.length > 0);
    groups.unshift(isList ? [] : Object.getOwnPropertyNames(object).filter((name) => NAME.test(name)));
  }
  return groups;
}

/** @type {(value: any, name: string) => unknown} */
function peek(value, name) {
  for (let object = Object(value); object !== null && !isProxy(object); object = Object.getPrototypeOf(object)) {
    const property = Object.getOwnPropertyDescriptor(object, name);
    if (property !== undefined) return value === process ? process[name] : property.value;
  }
  return undefined;
}

/** @type {(repl: any, path: string) => string[][]} */
function membersOf(repl, path) {
  const [root, ...names] = Array.from(path.matchAll(STEP), (step) => step.findLast((part) => part !== undefined));
  const value = names.reduce(peek, isVariable(repl, root) ? runScript(repl, root, '') : undefined);
  return value === undefined || value === null
    ? []
    : propertyGroups(value).map((group) => group.map((name) => path + name));
}

/** @param {string} stem */
function modulesFor(stem) {
  const fs = require('fs');
  const folder = stem.slice(0, stem.lastIndexOf('/') + 1);
  const isPath = /^\.{0,2}\//.test(stem);
  const where = isPath ? folder : `node_modules/${folder}`;
  const entries = fs.statSync(where, { throwIfNoEntry: false })?.isDirectory()
    ? fs.readdirSync(where, { withFileTypes: true })
    : [];
  const found = entries.map(
    (/** @type {any} */ entry) => folder + entry.name + (isPath && entry.isDirectory() ? '/' : ''),
  );
  return isPath
    ? [found]
    : [builtinModules, builtinModules.filter((name) => !name.includes(':')).map((name) => `node:${name}`), found];
}

/** @type {(repl: any, line: string) => [groups: string[][], stem: string]} */
function candidatesFor(repl, line) {
  const [, command] = COMMAND.exec(line) ?? [];
  if (command !== undefined) return [[Object.keys(repl.commands)], command];
  const [, specifier] = SPECIFIER.exec(line) ?? [];
  if (specifier !== undefined) return [modulesFor(specifier), specifier];
  const [stem, path] = CHAIN.exec(line) ?? [];
  if (stem === undefined) return [[], line];
  if (path !== '') return [membersOf(repl, path), stem];
  const variables = [...repl._namesSeen].filter((name) => name.startsWith(stem) && isVariable(repl, name));
  return [[stem === '' ? [] : KEYWORDS.split(' '), ...propertyGroups(runScript(repl, 'this', '')), variables], stem];
}

/** @type {(repl: any, line: string) => [completions: string[], stem: string]} */
function complete(repl, line) {
  const [groups, stem] = candidatesFor(repl, line);
  const seen = new Set();
  const isNew = (/** @type {string} */ word) => word.startsWith(stem) && !seen.has(word) && seen.add(word);
  const matches = groups.map((group) => group.filter(isNew).sort()).filter((group) => group.length > 0);
  return [matches.flatMap((group) => ['', ...group]).slice(1), stem];
}

module.exports = { complete };
