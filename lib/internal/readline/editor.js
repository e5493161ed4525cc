// Line editing on a terminal: what each key does, with Emacs's bindings.
'use strict';

const { AbortError } = require('internal/errors');
const { clearScreenDown, cursorTo } = require('internal/readline/cursor');

/** @typedef {Partial<import('internal/readline/keys').Key>} Key */
/** @typedef {{ line: string, cursor: number }} State */

const MAX_UNDO = 2048;
const MAX_KILLS = 32;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

class Editor {
  /** @type {State[]} */
  #undo = [];
  /** @type {State[]} */
  #redo = [];
  /** What was cut, newest first. @type {string[]} */
  #kills = [];
  /** @type {string | undefined} */
  #previousAction;
  #returnedAt = 0;

  /**
   * @param {any} rl the interface
   * @param {import('internal/readline/history').History} history
   */
  constructor(rl, history) {
    this.rl = rl;
    this.history = history;
  }

  /** @type {(text: string | undefined, key?: Key) => void} */
  press(text, key = {}) {
    const action = actionOf(key ?? {});
    const { rl, history } = this;
    if (action === 'older' || action === 'newer') history.prefix ??= key.ctrl ? '' : rl.line.slice(0, rl.cursor);
    else history.prefix = undefined;
    if (action !== 'enter' && action !== 'ignore') this.#returnedAt = 0;
    this[action](text);
    this.#previousAction = action;
  }

  get #state() {
    return { line: this.rl.line, cursor: this.rl.cursor };
  }

  remember() {
    if (this.#undo.push(this.#state) > 2 * MAX_UNDO) this.#undo.splice(0, MAX_UNDO);
  }

  /** @param {State} state */
  #show(state) {
    Object.assign(this.rl, state);
    this.rl._refreshLine();
  }

  /**
   * Replaces the text between the cursor and a place that far from it, and returns that text.
   * @param {number} distance
   */
  #replace(distance, replacement = '') {
    const { line, cursor } = this.rl;
    const [start, end] = distance < 0 ? [cursor + distance, cursor] : [cursor, cursor + distance];
    if (distance === 0) return '';
    this.remember();
    this.#show({ line: line.slice(0, start) + replacement + line.slice(end), cursor: start + replacement.length });
    return line.slice(start, end);
  }

  /** @param {number} distance */
  #kill(distance) {
    const text = this.#replace(distance);
    if (text !== '' && text !== this.#kills[0] && this.#kills.unshift(text) > MAX_KILLS) this.#kills.pop();
  }

  /** @param {RegExp} pattern matched against the text after the cursor */
  #ahead(pattern) {
    return pattern.exec(this.rl.line.slice(this.rl.cursor))?.[0].length ?? 0;
  }

  /** @param {RegExp} pattern sticky, with a lookbehind that captures the text before the cursor */
  #behind(pattern) {
    pattern.lastIndex = this.rl.cursor;
    return -(pattern.exec(this.rl.line)?.[1].length ?? 0);
  }

  get #character() {
    return this.#ahead(/^./su);
  }

  get #previousCharacter() {
    return this.#behind(/(?<=(.))/suy);
  }

  get #previousWord() {
    return this.#behind(/(?<=((?:[^\w\s]+|\w+)?\s*))/y);
  }

  ignore() {}

  /** @param {string | undefined} text */
  type(text) {
    if (typeof text !== 'string' || text === '') return;
    if (!LINE_BREAK.test(text)) return this.rl._insertString(text);
    for (const [i, part] of text.split(LINE_BREAK).entries()) {
      if (i > 0) this.rl._line();
      if (part !== '') this.rl._insertString(part);
    }
  }

  return() {
    this.#returnedAt = Date.now();
    this.rl._line();
  }

  enter() {
    const followsReturn = this.#returnedAt !== 0 && Date.now() - this.#returnedAt <= this.rl.crlfDelay;
    this.#returnedAt = 0;
    if (!followsReturn) this.rl._line();
  }

  forgetEdits() {
    this.#undo = [];
    this.#redo = [];
  }

  /** @param {string | undefined} text */
  tab(text) {
    const { rl } = this;
    if (typeof rl.completer === 'function' && rl.isCompletionEnabled) rl._tabComplete(this.#previousAction === 'tab');
    else this.type(text);
  }

  interrupt() {
    if (!this.rl.emit('SIGINT')) this.rl._abandon(new AbortError('Aborted with Ctrl+C'));
  }

  deleteOrEnd() {
    if (this.rl.line === '') this.rl._abandon(new AbortError('Aborted with Ctrl+D'));
    else this.deleteRight();
  }

  suspend() {
    const { rl } = this;
    if (rl.emit('SIGTSTP')) return;
    process.once('SIGCONT', () => {
      if (!rl.paused) {
        rl.pause();
        rl.emit('SIGCONT');
      }
      rl._setRawMode(true);
      rl._refreshLine();
    });
    rl._setRawMode(false);
    process.kill(process.pid, 'SIGTSTP');
  }

  clearScreen() {
    cursorTo(this.rl.output, 0, 0);
    clearScreenDown(this.rl.output);
    this.rl._refreshLine();
  }

  left() {
    this.rl._moveCursor(this.#previousCharacter);
  }

  right() {
    this.rl._moveCursor(this.#character);
  }

  home() {
    this.rl._moveCursor(-Infinity);
  }

  end() {
    this.rl._moveCursor(Infinity);
  }

  wordLeft() {
    this.rl._moveCursor(this.#previousWord);
  }

  wordRight() {
    this.rl._moveCursor(this.#ahead(/^(?:\w+|[^\w\s]+)?\s*/));
  }

  deleteLeft() {
    this.#replace(this.#previousCharacter);
  }

  deleteRight() {
    this.#replace(this.#character);
  }

  deleteWordLeft() {
    this.#replace(this.#previousWord);
  }

  deleteWordRight() {
    this.#replace(this.#ahead(/^(?:\s+|\w+\s*|\W+)/));
  }

  killLeft() {
    this.#kill(-this.rl.cursor);
  }

  killRight() {
    this.#kill(this.rl.line.length - this.rl.cursor);
  }

  yank() {
    if (this.#kills.length > 0) this.rl._insertString(this.#kills[0]);
  }

  yankOlder() {
    const kills = this.#kills;
    if (!this.#previousAction?.startsWith('yank') || kills.length < 2) return;
    kills.push(kills.shift());
    this.#replace(-kills.at(-1).length, kills[0]);
  }

  undo() {
    if (this.#undo.length === 0) return;
    this.#redo.push(this.#state);
    this.#show(this.#undo.pop());
  }

  redo() {
    if (this.#redo.length === 0) return;
    this.remember();
    this.#show(this.#redo.pop());
  }

  /** @param {1 | -1} direction */
  #recall(direction) {
    const line = this.history.step(direction, this.rl.line);
    if (line === undefined) return;
    this.remember();
    this.#show({ line, cursor: line.length });
  }

  older() {
    this.#recall(1);
  }

  newer() {
    this.#recall(-1);
  }
}

/** Each action, with the keys that call for it. C is control, M is meta and S is shift. */
const BINDINGS = {
  clearScreen: ['C-l'],
  deleteLeft: ['backspace', 'C-h'],
  deleteOrEnd: ['C-d'],
  deleteRight: ['delete'],
  deleteWordLeft: ['C-w', 'C-backspace', 'M-backspace'],
  deleteWordRight: ['C-delete', 'M-d', 'M-delete'],
  end: ['end', 'C-e'],
  enter: ['enter'],
  home: ['home', 'C-a'],
  ignore: ['escape'],
  interrupt: ['C-c'],
  killLeft: ['C-u', 'C-S-backspace'],
  killRight: ['C-k', 'C-S-delete'],
  left: ['left', 'C-b'],
  newer: ['down', 'C-n'],
  older: ['up', 'C-p'],
  redo: ['\x1e'],
  return: ['return'],
  right: ['right', 'C-f'],
  suspend: ['C-z'],
  tab: ['tab'],
  undo: ['\x1f'],
  wordLeft: ['C-left', 'M-b'],
  wordRight: ['C-right', 'M-f'],
  yank: ['C-y'],
  yankOlder: ['M-y'],
};

const ACTIONS = new Map(Object.entries(BINDINGS).flatMap(([action, keys]) => keys.map((key) => [key, action])));

/** @param {Key} key */
function actionOf({ name, sequence, ctrl, meta, shift }) {
  const modifiers = (ctrl && (shift ? 'C-S-' : 'C-')) || (meta ? 'M-' : '');
  return ACTIONS.get(modifiers + (name ?? sequence)) ?? (modifiers === '' ? 'type' : 'ignore');
}

module.exports = { Editor };
