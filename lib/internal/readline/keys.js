// Turns what a terminal sends into 'keypress' events.
'use strict';

const { StringDecoder } = require('string_decoder');
const { clearTimeout, setTimeout } = require('timers');

/** @typedef {{ sequence: string, name?: string, ctrl: boolean, meta: boolean, shift: boolean, code?: string }} Key */

const ESCAPE = '\x1b';
const DEFAULT_ESCAPE_TIMEOUT = 500;

// One key: a function key's sequence, or a character with up to two escapes before it.
const KEY = /\x1b{1,2}(?:O\d?[^\d]|\[\[?\d{0,3}(?:;\d?)?.)|\x1b{0,2}./suy;
// Text that more input would make into a longer key.
const UNFINISHED = /\x1b{1,2}(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/y;
const FUNCTION_KEY = /^\x1b+(O|\[\[?)(\d*)(?:;(\d?))?(.)$/su;

const CONTROL_NAMES = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};
const LETTER_NAMES = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  E: 'clear',
  F: 'end',
  H: 'home',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
};
const NUMBER_NAMES = {
  ...[undefined, 'home', 'insert', 'delete', 'end', 'pageup', 'pagedown', 'home', 'end'],
  ...Object.fromEntries([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].map((number, i) => [number, `f${i + 1}`])),
  200: 'paste-start',
  201: 'paste-end',
};

/** @type {(key: Key, parts: string[]) => void} */
function describeFunctionKey(key, [, opening, digits, modifierDigit, last]) {
  const isNumbered = '~$^'.includes(last) && digits !== '';
  const modifiers = Number(modifierDigit || (!isNumbered && digits) || 1) - 1;
  const isWellFormed = isNumbered || digits.length < 2;
  key.code = opening + (isNumbered || !isWellFormed ? digits : '') + last;
  key.meta = false;
  if (isWellFormed)
    Object.assign(key, { shift: (modifiers & 1) !== 0, meta: (modifiers & 10) !== 0, ctrl: (modifiers & 4) !== 0 });
  if (isNumbered) {
    key.name = NUMBER_NAMES[digits];
    key.shift ||= last === '$';
    key.ctrl ||= last === '^';
  } else if (opening === '[[') {
    if (last >= 'A' && last <= 'E') key.name = `f${last.charCodeAt(0) - 64}`;
  } else if (last >= 'a' && last <= 'e') {
    // rxvt marks shift and control by the letter's case.
    key.name = LETTER_NAMES[last.toUpperCase()];
    key[opening === 'O' ? 'ctrl' : 'shift'] = true;
  } else if (key.code === '[Z') {
    Object.assign(key, { name: 'tab', shift: true });
  } else if (isWellFormed) {
    key.name = LETTER_NAMES[last];
  }
  key.name ??= 'undefined';
}

/** @type {(key: Key, character: string) => void} */
function describeCharacter(key, character) {
  if (character in CONTROL_NAMES) {
    key.name = CONTROL_NAMES[character];
  } else if (character <= '\x1a') {
    Object.assign(key, { name: String.fromCharCode(character.charCodeAt(0) + 96), ctrl: true });
  } else if (/^[\da-z]$/i.test(character)) {
    key.name = character.toLowerCase();
    key.shift = key.name !== character;
  }
}

/** @param {string} sequence */
function describeKey(sequence) {
  /** @type {Key} */
  const key = { sequence, name: undefined, ctrl: false, meta: sequence[0] === ESCAPE, shift: false };
  const parts = key.meta && FUNCTION_KEY.exec(sequence);
  if (parts) describeFunctionKey(key, parts);
  else describeCharacter(key, key.meta ? sequence.replace(/^\x1b{1,2}(?=.)/s, '') : sequence);
  return key;
}

/** @type {WeakSet<object>} */
const decodedStreams = new WeakSet();

/**
 * @param {any} stream
 * @param {{ escapeCodeTimeout?: number, isCompletionEnabled?: boolean }} [owner]
 */
function emitKeypressEvents(stream, owner = {}) {
  if (decodedStreams.has(stream)) return;
  decodedStreams.add(stream);
  const decoder = new StringDecoder('utf8');
  let held = '';
  let timer;

  /** @param {string} sequence */
  const press = (sequence) =>
    stream.emit('keypress', sequence[0] === ESCAPE ? undefined : sequence, describeKey(sequence));

  function pressHeld() {
    const sequence = held;
    held = '';
    press(sequence);
  }

  /** @param {Buffer | string} chunk */
  function onData(chunk) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onNewListener);
      return;
    }
    clearTimeout(timer);
    const text = held + decoder.write(chunk);
    held = '';
    for (let at = 0; at < text.length; ) {
      UNFINISHED.lastIndex = KEY.lastIndex = at;
      if (text[at] === ESCAPE && UNFINISHED.test(text)) {
        held = text.slice(at);
        break;
      }
      KEY.test(text);
      const sequence = text.slice(at, KEY.lastIndex);
      at += sequence.length;
      // A tab in the middle of a chunk was pasted.
      owner.isCompletionEnabled = at === text.length;
      press(sequence);
    }
    if (held.endsWith(ESCAPE)) timer = setTimeout(pressHeld, owner.escapeCodeTimeout ?? DEFAULT_ESCAPE_TIMEOUT);
  }

  /** @param {string} event */
  function onNewListener(event) {
    if (event !== 'keypress') return;
    stream.on('data', onData);
    stream.removeListener('newListener', onNewListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
}

module.exports = { emitKeypressEvents };
