// The state behind one console: its streams, indentation, counters and timers, and how text reaches a stream.
'use strict';

const { isUntouched, stdioKind, writeDirect } = require('internal/process/stdio');
const { noop } = require('internal/util/functions');

/** @typedef {'_stdout' | '_stderr'} StreamName */

/** @param {any} error */
const isStackOverflow = (error) => require('internal/util/inspect/printer').isStackOverflow(error);

/**
 * The text of a value that inspect would only colour, or undefined for any other.
 * @param {unknown} value
 */
function plainText(value) {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : `${value}`;
  return typeof value === 'boolean' || value === undefined || value === null ? `${value}` : undefined;
}

/**
 * Joins arguments that need no formatting, so that most programs never load inspect.
 * @type {(args: unknown[], isColorless: boolean) => string | undefined}
 */
function joinPlain(args, isColorless) {
  if (args.length > 1 && typeof args[0] === 'string' && args[0].includes('%')) return undefined;
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const value = args[i];
    const piece = typeof value === 'string' ? value : isColorless ? plainText(value) : undefined;
    if (piece === undefined) return undefined;
    text = i === 0 ? piece : `${text} ${piece}`;
  }
  return text;
}

const NO_OPTIONS = Object.freeze({});

/** @type {typeof import('internal/util/inspect') | undefined} */
let formatting;
/** @type {((stream: any) => boolean) | undefined} */
let shouldColorize;

class ConsolePrinter {
  indentation = '';
  /** @type {Map<string, number>} */
  counts = new Map();
  /** @type {Map<string, bigint>} */
  timers = new Map();
  /** The descriptors that the global console writes to for as long as nobody has asked for their streams. */
  directFds = { _stdout: 0, _stderr: 0 };

  /**
   * @param {any} owner the console, whose _stdout, _stderr and _ignoreErrors programs may replace
   * @param {{ colorMode?: boolean | 'auto', groupIndentation?: number, inspectOptions?: any }} options
   */
  constructor(owner, { colorMode = 'auto', groupIndentation = 2, inspectOptions }) {
    this.owner = owner;
    this.colorMode = colorMode;
    this.groupWidth = groupIndentation;
    this.inspectOptions = inspectOptions;
    this.afterWrite = { _stdout: this.#muteErrorOf('_stdout'), _stderr: this.#muteErrorOf('_stderr') };
  }

  /**
   * A write callback runs just before the stream emits the same error, which must then not be fatal.
   * @param {StreamName} name
   */
  #muteErrorOf(name) {
    return (/** @type {unknown} */ error) => {
      const stream = error && this.owner[name];
      if (stream && !stream._writableState?.errorEmitted && stream.listenerCount('error') === 0)
        stream.once('error', noop);
    };
  }

  /** @param {StreamName} name */
  optionsFor(name) {
    const fd = this.directFds[name];
    const stream = fd !== 0 && isUntouched(fd) && stdioKind(fd) !== 'tty' ? undefined : this.owner[name];
    const given = this.inspectOptions instanceof Map ? this.inspectOptions.get(stream) : this.inspectOptions;
    if (given?.colors !== undefined) return given;
    shouldColorize ??= require('internal/util/colors').shouldColorize;
    const colors = this.colorMode === 'auto' ? shouldColorize(stream) : this.colorMode;
    return colors ? { ...given, colors } : (given ?? NO_OPTIONS);
  }

  /** @type {(name: StreamName, args: unknown[]) => string} */
  format(name, args) {
    let text = joinPlain(args, false);
    if (text !== undefined) return text;
    const options = this.optionsFor(name);
    // Until inspect is loaded, nobody has changed its defaults.
    const isColorless = options === NO_OPTIONS && formatting === undefined && !hooks.isLoaded('internal/util/inspect');
    text = isColorless ? joinPlain(args, true) : undefined;
    if (text !== undefined) return text;
    formatting ??= require('internal/util/inspect');
    return formatting.formatWithOptions(options, ...args);
  }

  /** @type {(name: StreamName, text: string) => void} */
  writeLine(name, text) {
    const { indentation } = this;
    const line = `${indentation === '' ? text : indentation + text.replaceAll('\n', `\n${indentation}`)}\n`;
    if (this.owner._ignoreErrors === false) {
      this.owner[name].write(line);
      return;
    }
    if (this.directFds[name] !== 0 && writeDirect(this.directFds[name], line)) return;
    const stream = this.owner[name];
    try {
      stream.write(line, this.afterWrite[name]);
    } catch (error) {
      if (isStackOverflow(error)) throw error;
    }
  }
}

module.exports = { ConsolePrinter };
