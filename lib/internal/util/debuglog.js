// util.debuglog: messages on stderr for the sections that NODE_DEBUG names.
'use strict';

const { noop } = require('internal/util/functions');

/** @typedef {(...args: unknown[]) => void} Logger */

/** @type {RegExp | null | undefined} */
let wanted;

/** @type {Record<string, Logger>} */
const loggers = { __proto__: null };

/** @param {string | undefined} sections separated by commas, with * as a wildcard */
function patternFor(sections) {
  if (!sections) return null;
  const escaped = sections.replace(/[$()+.?[\\\]^{|}]/g, '\\$&');
  return new RegExp(`^(?:${escaped.replaceAll('*', '.*').replaceAll(',', '|')})$`, 'i');
}

/** @param {string} section */
function isEnabled(section) {
  if (wanted === undefined) wanted = patternFor(process.env.NODE_DEBUG);
  return wanted?.test(section) ?? false;
}

/**
 * @param {string} section in upper case
 * @returns {Logger}
 */
function makeLogger(section) {
  if (!isEnabled(section)) return noop;
  if (section === 'HTTP' || section === 'HTTP2') {
    process.emitWarning(
      `Setting the NODE_DEBUG environment variable to '${section.toLowerCase()}' can expose sensitive data ` +
        '(such as passwords, tokens and authentication headers) in the resulting log.',
    );
  }
  const { formatWithOptions, inspect } = require('internal/util/inspect');
  const { shouldColorize } = require('internal/util/colors');
  return function debug(...args) {
    const options = { colors: shouldColorize(process.stderr) };
    process.stderr.write(`${section} ${inspect(process.pid, options)}: ${formatWithOptions(options, ...args)}\n`);
  };
}

/**
 * Reads the environment only when the logger is first used, so a module may call this while it loads.
 * @param {string} section
 * @param {(logger: Logger) => void} [onReady] is given the logger proper, on first use
 * @returns {Logger & { readonly enabled: boolean }}
 */
function debuglog(section, onReady) {
  /** @type {Logger | undefined} */
  let write;
  /** @type {<T extends object>(target: T) => T & { enabled: boolean }} */
  const withEnabled = (target) =>
    /** @type {any} */ (
      Object.defineProperty(target, 'enabled', { get: () => isEnabled(section), enumerable: true, configurable: true })
    );
  /** @type {Logger} */
  const logger = (...args) => {
    if (write === undefined) {
      const name = section.toUpperCase();
      loggers[name] ??= makeLogger(name);
      write = loggers[name];
      if (typeof onReady === 'function') onReady(withEnabled(write === noop ? () => {} : write));
    }
    write(...args);
  };
  return withEnabled(logger);
}

module.exports = { debuglog };
