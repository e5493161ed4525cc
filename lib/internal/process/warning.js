// process.emitWarning, and the listener that prints warnings.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { getOption } = require('internal/options');
const { validateString } = require('internal/validators');

const DEPRECATION = 'DeprecationWarning';

let hinted = false;

/**
 * Reads the arguments after the first: an options object, or a type, a code and a function, each optional.
 * @param {any[]} args
 * @returns {{ type?: any, code?: any, ctor?: Function, detail?: unknown }}
 */
function readOptions([type, code, ctor]) {
  if (typeof type === 'function') return { ctor: type };
  if (typeof type === 'object' && type !== null && !Array.isArray(type)) {
    return { type: type.type || undefined, code: type.code, ctor: type.ctor, detail: type.detail };
  }
  return typeof code === 'function' ? { type, ctor: code } : { type, code, ctor };
}

/**
 * @param {any} warning
 * @param {...any} rest
 */
function emitWarning(warning, ...rest) {
  const { type = 'Warning', code, ctor, detail } = readOptions(rest);
  validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  let error = warning;
  if (typeof warning === 'string') {
    error = Object.assign(new Error(warning), { name: type || 'Warning' }, code !== undefined && { code });
    if (typeof detail === 'string') error.detail = detail;
    Error.captureStackTrace(error, ctor ?? process.emitWarning);
  } else if (!(warning instanceof Error)) {
    throw ERR_INVALID_ARG_TYPE('warning', ['Error', 'string'], warning);
  }
  const isDeprecation = error.name === DEPRECATION;
  if (isDeprecation && process.noDeprecation) return;
  const throws = isDeprecation && process.throwDeprecation;
  process.nextTick(() => {
    if (throws) throw error;
    process.emit('warning', error);
  });
}

/** @param {CodedError} warning */
function format(warning) {
  const isDeprecation = warning.name === DEPRECATION;
  const traced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const summary = typeof warning.toString === 'function' ? `${warning}` : Error.prototype.toString.call(warning);
  const code = warning.code ? `[${warning.code}] ` : '';
  const lines = [`(${process.release.name}:${process.pid}) ${code}${(traced && warning.stack) || summary}`];
  if (typeof warning.detail === 'string') lines.push(warning.detail);
  if (!traced && !hinted) {
    hinted = true;
    const command = require('path').basename(process.argv0 || 'node');
    const flag = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`${command} ${flag} ...\` to show where the warning was created)`);
  }
  return lines.join('\n');
}

/**
 * Returns whether the text went to the file that --redirect-warnings names.
 * @param {string} text
 */
function redirect(text) {
  const file = getOption('--redirect-warnings');
  if (file === undefined) return false;
  try {
    require('fs').appendFileSync(require('path').resolve(getOption('--diagnostic-dir', '.'), file), text);
    return true;
  } catch {
    return false;
  }
}

/** @param {any} warning */
function print(warning) {
  if (!(warning instanceof Error) || (warning.name === DEPRECATION && process.noDeprecation)) return;
  const disabled = getOption('--disable-warning', []);
  if (disabled.includes(warning.name) || disabled.includes(/** @type {CodedError} */ (warning).code)) return;
  const text = format(warning);
  if (!redirect(`${text}\n`)) require('console').error(text);
}

module.exports = { emitWarning, print };
