// node:repl. The server is in internal/repl.
'use strict';

const { builtinModules } = require('internal/modules/builtins');
const { getOption } = require('internal/options');
const { Recoverable } = require('internal/repl/evaluate');
const { REPL_MODE_SLOPPY, REPL_MODE_STRICT, REPLServer, writer } = require('internal/repl/server');
const { compiles } = require('internal/repl/syntax');
const { deprecate } = require('internal/util/deprecate');

/** @param {any[]} args */
const start = (...args) => new REPLServer(...args);

/** @param {string} source */
const isValidSyntax = (source) => compiles(source) || compiles(`(${source}\n)`);

/** @type {Record<string, any>} */
const repl = { start, writer, REPLServer, REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable, isValidSyntax };

for (const [name, code] of Object.entries({ builtinModules: 'DEP0191', _builtinLibs: 'DEP0142' })) {
  const get = () => builtinModules.filter((id) => !/^_|:/.test(id));
  const message = `repl.${name} is deprecated. Check module.builtinModules instead`;
  Object.defineProperty(repl, name, {
    configurable: true,
    get: getOption('--pending-deprecation') ? deprecate(get, message, code) : get,
  });
}

module.exports = repl;
