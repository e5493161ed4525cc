// The text of error.stack.
'use strict';

const { kCoded } = require('internal/errors/define');

const { toString: errorToString } = Error.prototype;

/** @type {(site: any) => string} */
let formatCallSite = String;

/**
 * The first line of a stack.
 * @param {any} error
 */
function stackHeader(error) {
  return error[kCoded] ? `${error.name} [${error.code}]: ${error.message}` : errorToString.call(error);
}

/**
 * @param {Error} error
 * @param {any[]} sites
 */
function ErrorPrepareStackTrace(error, sites) {
  let stack = stackHeader(error);
  for (let i = 0; i < sites.length; i++) stack += `\n    at ${formatCallSite(sites[i])}`;
  return stack;
}

/**
 * Changes how each frame is shown, as source maps do.
 * @param {(site: any) => string} format
 */
function setCallSiteFormatter(format) {
  formatCallSite = format;
}

Object.defineProperty(Error, 'prepareStackTrace', {
  value: ErrorPrepareStackTrace,
  writable: true,
  configurable: true,
});

/** Set once the loader has transformed TypeScript, whose places programs should see as they were written. */
const asWritten = {
  /** @type {(sites: any[]) => any[]} */
  sites: (sites) => sites,
  /** @type {(name: string, line: number, column: number) => [line: number, column: number] | undefined} */
  place: () => undefined,
};

const MainError = Error;

/**
 * A context without a formatter of its own uses the main one's.
 * @type {(global: any, error: Error, sites: any[]) => unknown}
 */
hooks.prepareStackTrace = (global, error, sites) => {
  const owner = typeof global.Error?.prepareStackTrace === 'function' ? global.Error : MainError;
  if (typeof owner.prepareStackTrace === 'function') {
    const isOwn = owner.prepareStackTrace === ErrorPrepareStackTrace;
    return owner.prepareStackTrace(error, isOwn ? sites : asWritten.sites(sites));
  }
  return ErrorPrepareStackTrace(error, sites);
};

module.exports = { asWritten, setCallSiteFormatter, stackHeader };
