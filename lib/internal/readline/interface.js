// What the Interface classes of node:readline and node:readline/promises share.
// Packages call and replace the methods whose names start with an underscore, so the work goes through them.
'use strict';

const EventEmitter = require('events');
const { AbortError, ERR_INVALID_ARG_VALUE, ERR_USE_AFTER_CLOSE } = require('internal/errors');
const { addAbortListener } = require('internal/events/abort_listener');
const { LineSplitter } = require('internal/readline/line_splitter');
const { History } = require('internal/readline/history');
const { validateAbortSignal, validateString, validateUint32 } = require('internal/validators');

const MIN_CRLF_DELAY = 100;
const DEFAULT_ESCAPE_TIMEOUT = 500;
const ITERATOR_BACKLOG = 1024;

const kState = Symbol('state');

const screen = () => require('internal/readline/screen');
const isDumb = () => process.env.TERM === 'dumb';

/** @typedef {{ answer: Function, abandon?: Function, oldPrompt: string, release?: () => void }} Question */

/** @param {any} options */
function validateOptions({ completer, escapeCodeTimeout, signal, tabSize }) {
  if (completer !== undefined && typeof completer !== 'function') throw ERR_INVALID_ARG_VALUE('completer', completer);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw ERR_INVALID_ARG_VALUE('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  if (tabSize !== undefined) validateUint32(tabSize, 'tabSize', true);
  if (signal) validateAbortSignal(signal, 'options.signal');
}

/** @type {(rl: any, emitter: any, listeners: Record<string, Function>) => void} */
function listenUntilClosed(rl, emitter, listeners) {
  for (const [event, listener] of Object.entries(listeners)) emitter.on(event, listener);
  rl.once('close', () => {
    for (const [event, listener] of Object.entries(listeners)) emitter.removeListener(event, listener);
  });
}

/** @param {any} rl */
function connect(rl) {
  const { input, output, [kState]: state } = rl;
  const error = (/** @type {unknown} */ cause) => rl.emit('error', cause);
  const end = () => {
    const rest = rl.terminal ? rl.line : state.splitter.rest();
    if (rest) rl.emit('line', rest);
    rl.close();
  };
  if (!rl.terminal)
    return listenUntilClosed(rl, input, { data: (/** @type {Buffer} */ chunk) => rl._normalWrite(chunk), end, error });
  require('internal/readline/keys').emitKeypressEvents(input, rl);
  const keypress = (/** @type {string} */ text, /** @type {object} */ key) => rl._ttyWrite(text, key);
  listenUntilClosed(rl, input, { keypress, end, error });
  if (output) listenUntilClosed(rl, output, { resize: () => rl._refreshLine() });
  state.editor = new (require('internal/readline/editor').Editor)(rl, state.history);
  rl._setRawMode(true);
}

/**
 * Sets up an interface. It is not a constructor's body, since programs also call Interface on an object of theirs.
 * @type {(rl: any, args: any[]) => void}
 */
function initialize(rl, [first, output, completer, terminal]) {
  const options = first?.input ? first : { input: first, output, completer, terminal };
  validateOptions(options);
  Reflect.apply(EventEmitter, rl, []);
  rl[kState] = { history: new History(options), splitter: new LineSplitter(), editor: undefined, question: undefined };
  Object.assign(rl, {
    isCompletionEnabled: true,
    escapeCodeTimeout: options.escapeCodeTimeout ?? DEFAULT_ESCAPE_TIMEOUT,
    tabSize: options.tabSize ?? 8,
    line: '',
    cursor: 0,
    output: options.output,
    input: options.input,
    crlfDelay: Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0),
    completer: options.completer,
    terminal: Boolean(options.terminal === undefined ? options.output?.isTTY : options.terminal),
  });
  rl.setPrompt(options.prompt === undefined ? '> ' : options.prompt);
  connect(rl);
  const { signal } = options;
  if (signal?.aborted) process.nextTick(() => rl.close());
  else if (signal) rl.once('close', addAbortListener(signal, () => rl.close())[Symbol.dispose]);
  rl.input.resume();
}

/**
 * Ends the pending question, if any, and returns it.
 * @type {(rl: any) => Question | undefined}
 */
function takeQuestion(rl) {
  const { question } = rl[kState];
  if (question === undefined) return undefined;
  rl[kState].question = undefined;
  question.release?.();
  rl.setPrompt(question.oldPrompt);
  return question;
}

/** @type {(rl: any, query: string, signal: any, answer: Function, abandon?: Function) => void} */
function ask(rl, query, signal, answer, abandon) {
  const aborted = () => abandon?.(new AbortError(undefined, { cause: signal.reason }));
  if (signal) validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) return aborted();
  requireOpen(rl);
  if (rl[kState].question === undefined) {
    const cancel = () => {
      takeQuestion(rl);
      rl.clearLine();
      aborted();
    };
    const release = signal ? addAbortListener(signal, cancel)[Symbol.dispose] : undefined;
    rl[kState].question = { answer, abandon, oldPrompt: rl._prompt, release };
    rl.setPrompt(query);
  }
  rl.prompt();
}

/** @param {any} rl */
function requireOpen(rl) {
  if (rl.closed) throw ERR_USE_AFTER_CLOSE('readline');
}

/** @type {ThisType<any> & object} */
const methods = {
  get columns() {
    return this.output?.columns || Infinity;
  },

  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [keepsCursor] */
  prompt(keepsCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || isDumb()) return this._writeToOutput(this._prompt);
    if (!keepsCursor) this.cursor = 0;
    this._refreshLine();
  },

  pause() {
    requireOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    requireOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },

  [Symbol.dispose]() {
    this.close();
  },

  /** @type {(data: any, key?: object) => void} */
  write(data, key) {
    requireOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    Object.assign(this, { line: '', cursor: 0, prevRows: 0 });
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  [Symbol.asyncIterator]() {
    // Lines that are already read go on being consumed after the interface has closed, and can no longer be paused.
    const source = {
      on: this.on.bind(this),
      removeListener: this.removeListener.bind(this),
      pause: () => this.closed || this.pause(),
      resume: () => this.closed || this.resume(),
    };
    const { kFirstArgument, on } = require('internal/events/awaiting');
    const options = { close: ['close'], highWaterMark: ITERATOR_BACKLOG, [kFirstArgument]: true };
    this[kState].iterator ??= on(source, 'line', options);
    return this[kState].iterator;
  },

  /** @param {Error} reason given to the pending question */
  _abandon(reason) {
    this.close();
    takeQuestion(this)?.abandon?.(reason);
  },

  /** @param {boolean} mode */
  _setRawMode(mode) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(mode);
    return wasRaw;
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** @param {string} line */
  _onLine(line) {
    const question = takeQuestion(this);
    if (question === undefined) this.emit('line', line);
    else question.answer(line);
  },

  /** @param {Buffer | string | undefined} chunk */
  _normalWrite(chunk) {
    if (chunk === undefined) return;
    for (const line of this[kState].splitter.split(chunk, this.crlfDelay)) this._onLine(line);
  },

  /** @type {(text: string | undefined, key?: any) => void} */
  _ttyWrite(text, key) {
    const isPlain = key?.name === 'return' || key?.name === 'enter' || (key?.ctrl && ['c', 'd'].includes(key.name));
    if (isPlain || !isDumb()) return this[kState].editor.press(text, key);
    if (typeof text !== 'string' || key?.name === 'escape') return;
    this.line += text;
    this.cursor += text.length;
    this._writeToOutput(text);
  },

  _addHistory() {
    const { history } = this[kState];
    if (!history.add(this.line)) return this.line;
    this.emit('history', history.entries);
    return this.line;
  },

  _line() {
    const line = this._addHistory();
    this[kState].editor?.forgetEdits();
    this.clearLine();
    this._onLine(line);
  },

  /** @param {string} text */
  _insertString(text) {
    this[kState].editor?.remember();
    screen().insert(this, text);
  },

  /** @param {number} distance */
  _moveCursor(distance) {
    screen().moveBy(this, distance);
  },

  _refreshLine() {
    screen().redraw(this);
  },

  /** @param {string} text */
  _getDisplayPos(text) {
    return screen().positionAfter(text, this.columns, this.tabSize);
  },

  _getCursorPos() {
    return this.getCursorPos();
  },

  /** @param {boolean} shouldList */
  _tabComplete(shouldList) {
    require('internal/readline/completion').complete(this, shouldList);
  },
};

const base = Object.create(EventEmitter.prototype, Object.getOwnPropertyDescriptors(methods));

const HISTORY_FIELDS = {
  history: 'entries',
  historyIndex: 'index',
  historySize: 'size',
  removeHistoryDuplicates: 'removesDuplicates',
};
for (const [name, field] of Object.entries(HISTORY_FIELDS)) {
  Object.defineProperty(base, name, {
    configurable: true,
    get() {
      return this[kState]?.history[field];
    },
    set(value) {
      this[kState].history[field] = value;
    },
  });
}

const EDITOR_METHODS = {
  _deleteLeft: 'deleteLeft',
  _deleteLineLeft: 'killLeft',
  _deleteLineRight: 'killRight',
  _deleteRight: 'deleteRight',
  _deleteWordLeft: 'deleteWordLeft',
  _deleteWordRight: 'deleteWordRight',
  _historyNext: 'newer',
  _historyPrev: 'older',
  _wordLeft: 'wordLeft',
  _wordRight: 'wordRight',
};
for (const [name, action] of Object.entries(EDITOR_METHODS)) {
  base[name] = function () {
    this[kState].editor?.[action]();
  };
}

/**
 * Makes a constructor into a kind of interface.
 * @type {(Interface: Function, own: ThisType<any> & object) => any}
 */
function defineInterface(Interface, own) {
  Object.setPrototypeOf(Object.assign(Interface.prototype, own), base);
  return Object.setPrototypeOf(Interface, EventEmitter);
}

module.exports = { ask, defineInterface, initialize };
