// The printout of an error that ends the program.
'use strict';

const { getOption } = require('internal/options');
const { emissions } = require('internal/tasks/uncaught');

/** @typedef {import('internal/tasks/uncaught').Location} Location */

const STDERR = 2;
// A bundle may be one enormous line.
const MAX_SOURCE_LENGTH = 1000;

/** @type {(location: Location) => Location} */
let mapLocation = (location) => location;

/**
 * Where errors came from, for those whose stack was rewritten: V8 then forgets.
 * @type {WeakMap<object, Location>}
 */
const origins = new WeakMap();

/**
 * Changes the source line that is shown, as source maps do.
 * @param {typeof mapLocation} map
 */
function setLocationMapper(map) {
  mapLocation = map;
}

/**
 * The file and line, the source, and carets under the place.
 * @param {Location} location
 */
function formatLocation(location) {
  const [file, line, column, endColumn, source] = mapLocation(location);
  const from = source.length > MAX_SOURCE_LENGTH ? Math.max(0, column - MAX_SOURCE_LENGTH / 2) : 0;
  const shown = source.slice(from, from + MAX_SOURCE_LENGTH);
  const indent = shown.slice(0, Math.max(column - from, 0)).replace(/[^\t]/g, ' ');
  const carets = '^'.repeat(Math.max(0, Math.min(endColumn - column, shown.length - indent.length)));
  return `${file ?? '<anonymous_script>'}:${line}\n${shown}\n${indent}${carets}\n`;
}

/** @param {any} error */
function formatObject(error) {
  const emission = emissions.get(error);
  if (emission !== undefined) {
    const type = emission.emitter.constructor?.name;
    const where = type && type !== 'EventEmitter' ? ` on ${type} instance` : '';
    Reflect.set(
      error,
      'stack',
      `${error.stack}\nEmitted 'error' event${where} at:${emission.stack.replace(/^.*/, '')}`,
    );
  }
  const { inspect } = require('internal/util/inspect');
  const colors = require('internal/util/colors').shouldColorize(process.stderr);
  return inspect(error, { colors, customInspect: false, depth: Math.max(inspect.defaultOptions.depth, 5) });
}

/** @param {any} error */
function formatSafely(error) {
  try {
    return formatObject(error);
  } catch {
    try {
      return String(error.stack ?? error);
    } catch {
      return '<toString() threw exception>';
    }
  }
}

/**
 * @param {any} error
 * @param {Location | undefined} thrownAt
 */
function formatFatal(error, thrownAt) {
  const isObject = Object(error) === error;
  // The loader passes on what a module threw.
  const isPassedOn = thrownAt === undefined || String(thrownAt[0]).startsWith('node:internal/modules/');
  const location = isObject && isPassedOn ? (origins.get(error) ?? native('engine').locate(error)) : thrownAt;
  // An error without a stack of its own is located here.
  const source =
    location === undefined || location[0] === 'node:internal/tasks/fatal_report' ? '' : formatLocation(location);
  const [file, line, column] = location ?? [];
  const trace = getOption('--trace-uncaught') ? `Thrown at:\n    at ${file}:${line}:${column + 1}\n` : '';
  if (!isObject) {
    const hint = '(Use `node --trace-uncaught ...` to show where the exception was thrown)\n';
    return `\n${source}${String(error)}\n${trace || hint}`;
  }
  const text = formatSafely(error);
  if (!require('internal/util/types').isNativeError(error)) return `\n${source}${text}\n${trace}`;
  // A syntax error may carry its own source line.
  return /^[^\n]*:\d+\n[^\n]*\n[ \t^]*\n/.test(text) ? `${text}\n${trace}` : `${source}\n${text}\n${trace}`;
}

/**
 * @param {unknown} error
 * @param {Location | undefined} thrownAt
 */
function printFatal(error, thrownAt) {
  const version = getOption('--extra-info-on-fatal-exception', true) ? `\nNode.js ${process.version}\n` : '';
  binding('core').write(STDERR, formatFatal(error, thrownAt) + version);
}

module.exports = { formatFatal, formatLocation, origins, printFatal, setLocationMapper };
