// The state behind one console: its streams, indentation, counters and timers, and how text reaches a stream.
'use strict';

const { isUntouched, stdioKind, writeDirect } = require('internal/process/stdio');
const { noop } = require('internal/util/functions');

/** @typedef {'_stdout' | '_stderr'} StreamName */

/** @param {any} error */
const isStackOverflow = (error) => require('internal/util/inspect/printer').isStackOverflow(error);

/**
 * Joins arguments that need no formatting, so that most programs never load inspect.
 * @param {unknown[]} args
 * @returns {string | undefined}
 */
function joinPlainStrings(args) {
  let text = args[0];
  if (typeof text !== 'string') return args.length === 0 ? '' : undefined;
  if (args.length > 1 && text.includes('%')) return undefined;
  for (let i = 1; i < args.length; i++) {
    if (typeof args[i] !== 'string') return undefined;
    text += ` ${args[i]}`;
  }
  return /** @type {string} */ (text);
}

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
      if (stream && !stream._writableState?.errorEmitted && stream.listenerCount('error') === 0) stream.once('error', noop);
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
    return colors ? { ...given, colors } : (given ?? {});
  }

  /** @type {(name: StreamName, args: unknown[]) => string} */
  format(name, args) {
    const plain = joinPlainStrings(args);
    if (plain !== undefined) return plain;
    formatting ??= require('internal/util/inspect');
    return formatting.formatWithOptions(this.optionsFor(name), ...args);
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
