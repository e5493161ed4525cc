// The methods of a console. Each finds its state on `this`, so that a subclass can override and call them.
'use strict';

const { validateArray } = require('internal/validators');

/** @typedef {import('internal/console/printer').ConsolePrinter} ConsolePrinter */

const kPrinter = Symbol('printer');

/** @type {Record<string, any>} */
const channels = {};

/**
 * Prints a message, after showing its arguments to any subscriber of the level's diagnostics channel.
 * @type {(printer: ConsolePrinter, level: string, stream: '_stdout' | '_stderr', args: unknown[]) => void}
 */
function print(printer, level, stream, args) {
  // Nobody can have subscribed before the module is loaded.
  if (channels[level] === undefined && hooks.isLoaded('diagnostics_channel')) {
    channels[level] = require('diagnostics_channel').channel(`console.${level}`);
  }
  if (channels[level]?.hasSubscribers) channels[level].publish(args);
  printer.writeLine(stream, printer.format(stream, args));
}

/** @param {number} ms */
function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/** @type {(console: any, method: string, label: string, data: unknown[]) => void} */
function logElapsed(console, method, label, data) {
  const start = console[kPrinter].timers.get(label);
  if (start === undefined) process.emitWarning(`No such label '${label}' for console.${method}()`);
  else console.log('%s: %s', label, formatDuration(Number(process.hrtime.bigint() - start) / 1e6), ...data);
}

/** @type {Record<string, (this: any, ...args: any[]) => void>} */
const methods = {
  log(...args) {
    print(this[kPrinter], 'log', '_stdout', args);
  },

  info(...args) {
    print(this[kPrinter], 'info', '_stdout', args);
  },

  debug(...args) {
    print(this[kPrinter], 'debug', '_stdout', args);
  },

  warn(...args) {
    print(this[kPrinter], 'warn', '_stderr', args);
  },

  error(...args) {
    print(this[kPrinter], 'error', '_stderr', args);
  },

  dir(value, options) {
    const merged = { customInspect: false, ...this[kPrinter].optionsFor('_stdout'), ...options };
    this[kPrinter].writeLine('_stdout', require('internal/util/inspect').inspect(value, merged));
  },

  time(label = 'default') {
    const { timers } = this[kPrinter];
    if (timers.has(`${label}`)) process.emitWarning(`Label '${label}' already exists for console.time()`);
    else timers.set(`${label}`, process.hrtime.bigint());
  },

  timeEnd(label = 'default') {
    logElapsed(this, 'timeEnd', `${label}`, []);
    this[kPrinter].timers.delete(`${label}`);
  },

  timeLog(label = 'default', ...data) {
    logElapsed(this, 'timeLog', `${label}`, data);
  },

  trace(...args) {
    const trace = { name: 'Trace', message: this[kPrinter].format('_stderr', args), stack: '' };
    Error.captureStackTrace(trace, methods.trace);
    this.error(trace.stack);
  },

  assert(condition, ...args) {
    if (condition) return;
    const heading = typeof args[0] === 'string' ? `Assertion failed: ${args.shift()}` : 'Assertion failed';
    this.warn(heading, ...args);
  },

  clear() {
    if (!this._stdout.isTTY || process.env.TERM === 'dumb') return;
    this._stdout.write('\x1b[1;1H');
    this._stdout.write('\x1b[0J');
  },

  count(label = 'default') {
    const { counts } = this[kPrinter];
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  },

  countReset(label = 'default') {
    if (!this[kPrinter].counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
  },

  group(...heading) {
    if (heading.length > 0) this.log(...heading);
    this[kPrinter].indentation += ' '.repeat(this[kPrinter].groupWidth);
  },

  groupEnd() {
    this[kPrinter].indentation = this[kPrinter].indentation.slice(this[kPrinter].groupWidth);
  },

  table(data, properties) {
    if (properties !== undefined) validateArray(properties, 'properties');
    if (typeof data !== 'object' || data === null) this.log(data);
    else this.log(require('internal/console/table').tabulate(data, properties, this[kPrinter].optionsFor('_stdout')));
  },
};
methods.dirxml = methods.log;
methods.groupCollapsed = methods.group;

module.exports = { kPrinter, methods };
