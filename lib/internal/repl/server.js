// REPLServer: an interface that evaluates each line, and prints the result.
'use strict';

const { defineError } = require('internal/errors');
const { defineCommands } = require('internal/repl/commands');
const { createContext, defineRecent } = require('internal/repl/context');
const { captureErrors, describeUncaught, guardProcess, origin } = require('internal/repl/errors');
const { evaluate, Recoverable, Thrown } = require('internal/repl/evaluate');
const { identifiersOf } = require('internal/repl/syntax');
const { shouldColorize } = require('internal/util/colors');
const { deprecate } = require('internal/util/deprecate');
const { inspect } = require('internal/util/inspect');
const { validateFunction } = require('internal/validators');

/** @type {new (options: object) => Record<string, any>} */
const Interface = /** @type {any} */ (require('readline').Interface);

const ERR_INVALID_REPL_EVAL_CONFIG = defineError(
  'ERR_INVALID_REPL_EVAL_CONFIG',
  TypeError,
  'Cannot specify both "breakEvalOnSigint" and "eval" for REPL',
);

const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
const REPL_MODE_STRICT = Symbol('repl-strict');
const kStandalone = Symbol('standalone');
const CONTINUATION_PROMPT = '| ';

/** @param {unknown} value */
const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true, colors: false };

let evaluations = 0;

/** @param {any[]} args the options, or the prompt, stream, evaluator, useGlobal, ignoreUndefined and mode */
function readOptions([first, stream, evaluator, useGlobal, ignoreUndefined, replMode]) {
  const given =
    typeof first === 'object' && first !== null
      ? first
      : { prompt: first, stream, eval: evaluator, useGlobal, ignoreUndefined, replMode };
  if (given.breakEvalOnSigint && given.eval) throw ERR_INVALID_REPL_EVAL_CONFIG();
  const both = given.stream ?? given.socket ?? process;
  const { input = both.stdin ?? both, output = both.stdout ?? both, terminal = output.isTTY } = given;
  return { ...given, input, output, terminal: Boolean(terminal) };
}

class REPLServer extends Interface {
  /** The lines of an input that is not finished. */
  #unfinished = '';
  /** Lines that arrived while an evaluation was awaited. @type {string[]} */
  #waiting = [];
  #isBusy = false;
  #hasExited = false;
  #wasInterrupted = false;
  #basePrompt;
  #handleError;
  /** Set by an evaluation that can be given up. @type {(() => void) | undefined} */
  _interrupt;
  _namesSeen = new Set();
  editorMode = false;

  /** @param {any[]} args */
  constructor(...args) {
    const options = readOptions(args);
    super({ ...options, completer: options.completer ?? ((line, done) => this.#complete(line, done)) });
    this.#basePrompt = this.getPrompt();
    this.#handleError = options.handleError;
    this.isStandalone = Boolean(options[kStandalone]);
    this.useColors = Boolean(options.useColors ?? (options.terminal && shouldColorize(options.output)));
    this.useGlobal = Boolean(options.useGlobal);
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.breakEvalOnSigint = Boolean(options.breakEvalOnSigint);
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    this.eval = options.eval ?? ((code, _, name, done) => evaluate(this, code, name, done));
    this.writer = options.writer ?? require('repl').writer;
    if (this.writer === writer) writer.options.colors = this.useColors;
    this.commands = Object.create(null);
    defineCommands(this);
    captureErrors();
    if (!this.isStandalone) guardProcess(this);
    this.resetContext();
    this.on('line', this.#onLine).on('SIGINT', this.#onInterrupt);
    this.on('SIGCONT', () => this.displayPrompt(true));
    this.once('close', () => process.nextTick(() => this.#exitIfDone()));
    this.displayPrompt();
  }

  get isStrict() {
    return this.replMode === REPL_MODE_STRICT;
  }

  createContext() {
    return createContext(this);
  }

  resetContext() {
    this.context = this.createContext();
    /** @type {string[]} */
    this.lines = [];
    defineRecent(this, '_', 'last');
    defineRecent(this, '_error', 'lastError');
    this.emit('reset', this.context);
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    if (#basePrompt in this) this.#basePrompt = prompt;
    super.setPrompt(prompt);
  }

  /** @param {boolean} [keepsCursor] */
  displayPrompt(keepsCursor) {
    if (this.closed) return;
    const inProgress = this.#unfinished === '' ? this.#basePrompt : CONTINUATION_PROMPT;
    super.setPrompt(this.editorMode ? '' : inProgress);
    this.prompt(keepsCursor);
  }

  clearBufferedCommand() {
    this.#unfinished = '';
  }

  /** @type {(keyword: string, command: any) => void} */
  defineCommand(keyword, command) {
    if (typeof command !== 'function') validateFunction(command.action, 'cmd.action');
    this.commands[keyword] = typeof command === 'function' ? { action: command } : command;
  }

  /** @type {(line: string, done: Function) => void} */
  complete(line, done) {
    this._askCompleter(line, done);
  }

  /** @type {(line: string, done: Function) => void} */
  #complete(line, done) {
    done(null, require('internal/repl/completion').complete(this, line));
  }

  /** @type {(config: any, done?: Function) => void} */
  setupHistory(config, done) {
    const {
      filePath,
      size,
      removeHistoryDuplicates,
      onHistoryFileLoaded = done,
    } = typeof config === 'string' ? /** @type {any} */ ({ filePath: config }) : (config ?? {});
    this.historySize = size ?? this.historySize;
    this.removeHistoryDuplicates = removeHistoryDuplicates ?? this.removeHistoryDuplicates;
    // The file is written as each line is entered, so nothing is ever left to flush.
    this.historyManager = { isFlushing: false };
    require('internal/repl/history_file').keepHistory(this, filePath);
    if (onHistoryFileLoaded) process.nextTick(onHistoryFileLoaded, null, this);
  }

  /** @type {(text: string | undefined, key?: any) => void} */
  _ttyWrite(text, key) {
    if (!(this.editorMode && key?.ctrl && key.name === 'd')) return super._ttyWrite(text, key);
    const last = this.line;
    this.clearLine();
    this.editorMode = false;
    this._submit(last);
  }

  #onInterrupt() {
    if (this.#isBusy) return this._interrupt?.();
    const wasEmpty = this.line === '' && this.#unfinished === '' && !this.editorMode;
    this.clearLine();
    this.clearBufferedCommand();
    this.editorMode = false;
    if (wasEmpty && this.#wasInterrupted) return this.close();
    if (wasEmpty) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    this.#wasInterrupted = wasEmpty;
    this.displayPrompt();
  }

  /** @param {string | null} given */
  #onLine(given) {
    const line = given ?? '';
    this.#wasInterrupted = false;
    if (this.#isBusy) return void this.#waiting.push(line);
    if (this.editorMode) {
      this.#unfinished += `${line}\n`;
      return;
    }
    const command = /^\.([^\s.\d]\S*)\s*(.*)$/.exec(line.trim());
    if (command !== null && command[1] in this.commands) return this.commands[command[1]].action.call(this, command[2]);
    if (command === null || this.#unfinished !== '') return this._submit(line);
    this.output.write('Invalid REPL keyword\n');
    this.displayPrompt();
  }

  /**
   * Evaluates a line, together with the unfinished ones before it.
   * @param {string} line
   */
  _submit(line) {
    const code = `${this.#unfinished}${line}\n`;
    for (const name of identifiersOf(line)) this._namesSeen.add(name);
    let hasAnswered = false;
    const done = (/** @type {unknown} */ error, /** @type {unknown[]} */ ...result) => {
      hasAnswered = true;
      this.#show(code, error, result);
      if (this.#isBusy) this.#catchUp();
    };
    try {
      origin.run(this, () => this.eval(code, this.context, `REPL${++evaluations}`, done));
    } catch (error) {
      done(new Thrown(error));
    }
    // A program's own evaluator may never answer, so only ours holds back later lines.
    this.#isBusy = !hasAnswered && this._interrupt !== undefined;
  }

  #catchUp() {
    this.#isBusy = false;
    this._interrupt = undefined;
    while (!this.#isBusy && this.#waiting.length > 0) this.#onLine(this.#waiting.shift());
    this.#exitIfDone();
  }

  /** Input that ended during an await is still evaluated. */
  #exitIfDone() {
    if (!this.closed || this.#isBusy || this.#hasExited) return;
    this.#hasExited = true;
    this.emit('exit');
  }

  /** @type {(code: string, error: unknown, result: unknown[]) => void} */
  #show(code, error, result) {
    if (error instanceof Recoverable) {
      this.#unfinished = code;
      return this.displayPrompt();
    }
    this.lines.push(code.trimEnd());
    this.#unfinished = '';
    if (error) return void this._handleError(error instanceof Thrown ? error.value : error);
    if (result.length > 0 && !(this.ignoreUndefined && result[0] === undefined)) {
      this.last = result[0];
      this.output.write(`${this.writer(result[0])}\n`);
    }
    this.displayPrompt();
  }

  /**
   * Returns whether the error is dealt with.
   * @type {(error: unknown, isUncaught?: boolean) => boolean}
   */
  _handleError(error, isUncaught = false) {
    const verdict = this.#handleError?.(error);
    if (verdict === 'unhandled' && isUncaught) return false;
    this.lastError = error;
    if (verdict === 'unhandled') origin.exit(() => require('internal/tasks/uncaught').triggerUncaught(error));
    else if (verdict !== 'ignore' && !(this.isStandalone && process.emit('uncaughtException', error))) {
      this.output.write(describeUncaught(error, this.writer));
    }
    this.displayPrompt(isUncaught);
    return true;
  }
}

for (const name of ['input', 'output']) {
  const message = 'repl.inputStream and repl.outputStream are deprecated. Use repl.input and repl.output instead';
  /** @this {any} */
  function get() {
    return this[name];
  }
  const warns = require('internal/options').getOption('--pending-deprecation');
  Object.defineProperty(REPLServer.prototype, `${name}Stream`, {
    configurable: true,
    get: warns ? deprecate(get, message, 'DEP0141') : get,
  });
}

module.exports = { kStandalone, REPL_MODE_SLOPPY, REPL_MODE_STRICT, REPLServer, writer };
