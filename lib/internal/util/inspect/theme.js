// The colours that inspect and styleText know, and which one each kind of token gets.
'use strict';

/** @type {Record<string, [on: number, off: number]>} */
const colors = { __proto__: null };

// Each effect, with the codes that turn it on and off.
const EFFECTS =
  'reset:0:0 bold:1:22 dim:2:22 italic:3:23 underline:4:24 blink:5:25 inverse:7:27 hidden:8:28 strikethrough:9:29 ' +
  'doubleunderline:21:24';
for (const [name, on, off] of EFFECTS.split(' ').map((effect) => effect.split(':'))) colors[name] = [+on, +off];

const HUES = ['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'];

/** @type {(first: number, off: number, nameOf: (hue: string, index: number) => string) => void} */
function addHues(first, off, nameOf) {
  for (let i = 0; i < HUES.length; i++) colors[nameOf(HUES[i], i)] = [first + i, off];
}

addHues(30, 39, (hue) => hue.toLowerCase());
addHues(40, 49, (hue) => `bg${hue}`);
colors.framed = [51, 54];
colors.overlined = [53, 55];
addHues(90, 39, (hue, i) => (i === 0 ? 'gray' : `${hue.toLowerCase()}Bright`));
addHues(100, 49, (hue, i) => (i === 0 ? 'bgGray' : `bg${hue}Bright`));

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};
for (const name in ALIASES) {
  const forward = {
    configurable: true,
    get: () => colors[name],
    set(/** @type {[number, number]} */ codes) {
      colors[name] = codes;
    },
  };
  for (const alias of ALIASES[name]) Object.defineProperty(colors, alias, forward);
}

/** @param {string} literal */
function highlightRegExp(literal) {
  return require('internal/util/inspect/regexp').highlight(String(literal), highlightRegExp.colors, theme.colors);
}
highlightRegExp.colors = ['green', 'red', 'yellow', 'cyan', 'magenta'];

const TOKEN_COLORS =
  'special:cyan number:yellow bigint:yellow boolean:yellow undefined:grey null:bold string:green symbol:green date:magenta';

/** @type {Record<string, string | ((text: string) => string)>} */
const styles = { __proto__: null };
for (const [token, color] of TOKEN_COLORS.split(' ').map((pair) => pair.split(':'))) styles[token] = color;
Object.assign(styles, { regexp: highlightRegExp, module: 'underline' });

/** Programs reach these as inspect.colors and inspect.styles, and may replace either. */
const theme = { colors, styles };

/** @typedef {(text: string, style: string) => string} Stylize */

/** @type {Stylize} */
function stylizeWithColor(text, token) {
  const style = theme.styles[token];
  if (typeof style === 'function') return style(text);
  const codes = theme.colors[style];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

/** @type {Stylize} */
function stylizeNoColor(text) {
  return text;
}

module.exports = { stylizeNoColor, stylizeWithColor, theme };
