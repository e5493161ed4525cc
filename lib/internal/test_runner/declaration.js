// The arguments of test(), suite() and t.test(), and where they were called.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { getOption } = require('internal/options');
const { validateArrayOf, validateString, validateUint32 } = require('internal/validators');

/** @typedef {{ line: number, column: number, file: string }} Location */
/** @typedef {{ name?: string, body?: Function, location?: Location, [option: string]: any }} Declaration */

/** @param {string} name a path or a URL */
const toPath = (name) => (name.startsWith('file:') ? require('internal/url/file').fileURLToPath(name) : name);

/**
 * The innermost place in the program's own code.
 * @returns {Location | undefined}
 */
function callerLocation() {
  const { getCallSites } = require('internal/util/call_sites');
  const sites = getCallSites(6, { sourceMap: Boolean(getOption('--enable-source-maps')) });
  const site = sites.find(({ scriptName }) => scriptName && !scriptName.startsWith('node:'));
  return site && { line: site.lineNumber, column: site.columnNumber, file: toPath(site.scriptName) };
}

/**
 * Each of the name, the options and the function may be left out.
 * @type {(args: any[], overrides?: object) => Declaration}
 */
function parseDeclaration([first, second, third], overrides) {
  let [name, options, body] = [first, second, third];
  if (typeof first === 'function') [name, body] = [undefined, first];
  else if (typeof first === 'object' && first !== null) [name, options, body] = [undefined, first, second];
  else if (typeof second === 'function') [options, body] = [undefined, second];
  if (typeof options !== 'object') options = undefined;
  if (typeof body !== 'function') body = options?.fn;
  if (typeof name !== 'string' || name === '') name = options?.name ?? (body?.name || '<anonymous>');
  return { ...options, ...overrides, name, body, location: callerLocation() };
}

/** @type {(option: unknown, inherited: number, unlimited: () => number) => number} */
function parseConcurrency(option, inherited, unlimited) {
  if (option === undefined || option === null) return inherited;
  if (typeof option === 'boolean') return option ? unlimited() : 1;
  if (typeof option !== 'number') throw ERR_INVALID_ARG_TYPE('options.concurrency', ['boolean', 'number'], option);
  validateUint32(option, 'options.concurrency', true);
  return option;
}

/** @type {(option: any, inherited: readonly string[]) => readonly string[]} */
function parseTags(option, inherited) {
  if (option === undefined) return inherited;
  validateArrayOf(option, 'options.tags', (tag, name) => {
    validateString(tag, name);
    if (tag === '') throw ERR_INVALID_ARG_VALUE(name, tag, 'must not be an empty string');
  });
  return Object.freeze([...new Set([...inherited, ...option.map((/** @type {string} */ tag) => tag.toLowerCase())])]);
}

module.exports = { callerLocation, parseConcurrency, parseDeclaration, parseTags };
