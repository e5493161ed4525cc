// Text as a terminal shows it: without escape sequences, and measured in columns.
'use strict';

const { validateString } = require('internal/validators');

const STRING_TERMINATOR = String.raw`(?:\x07|\x1b\\|\x9c)`;
const COMMAND_TEXT = String.raw`[-\w/#&.:=?%@~]`;
const COMMAND = String.raw`(?:(?:;${COMMAND_TEXT}+)*|[a-zA-Z\d]+(?:;${COMMAND_TEXT}*)*)${STRING_TERMINATOR}`;
const CONTROL = String.raw`(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]`;
const ESCAPE_SEQUENCE = new RegExp(
  String.raw`\x1b\][^\x07\x1b\x9c]*${STRING_TERMINATOR}|[\x1b\x9b][[\]()#;?]*(?:${COMMAND}|${CONTROL})`,
  'g',
);

// From strings, because a literal with properties costs ICU look-ups whenever this file is compiled.
/** @type {{ zero: RegExp, double: RegExp } | undefined} */
let widthPatterns;

function compileWidthPatterns() {
  const categories = ['Cc', 'Cf', 'Me', 'Mn', 'Emoji_Modifier'].map((name) => `\\p{${name}}`);
  // Unicode's East Asian Wide and Fullwidth blocks.
  const wide = [
    '\u1100-\u115f\u2329\u232a\u2630-\u2637\u268a-\u268f\u2e80-\u303e\u3041-\u3247\u3250-\ua4c6\ua960-\ua97c',
    '\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6',
    '\u{16fe0}-\u{18dff}\u{1aff0}-\u{1b2ff}\u{1d300}-\u{1d376}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}',
  ];
  return {
    zero: new RegExp(`(?!\xad)[${categories.join('')}]`, 'u'),
    double: new RegExp(`[\\p{Emoji_Presentation}${wide.join('')}]`, 'u'),
  };
}

/** @param {string} text */
function stripVTControlCharacters(text) {
  validateString(text, 'str');
  return text.includes('\x1b') || text.includes('\x9b') ? text.replace(ESCAPE_SEQUENCE, '') : text;
}

/** @param {string} text */
function unicodeWidth(text) {
  widthPatterns ??= compileWidthPatterns();
  let width = 0;
  for (const character of text.normalize('NFC')) {
    if (!widthPatterns.zero.test(character)) width += widthPatterns.double.test(character) ? 2 : 1;
  }
  return width;
}

/**
 * How many columns a text takes.
 * @param {string} text
 * @param {boolean} [hasEscapes] whether to look for escape sequences, which take none
 */
function getStringWidth(text, hasEscapes = true) {
  const visible = hasEscapes ? stripVTControlCharacters(text) : text;
  let width = 0;
  for (let i = 0; i < visible.length; i++) {
    const code = visible.charCodeAt(i);
    if (code >= 0x7f) return unicodeWidth(visible);
    if (code >= 0x20) width++;
  }
  return width;
}

module.exports = { getStringWidth, stripVTControlCharacters };
