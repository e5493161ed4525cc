// What the tab key does: extends the line by what all candidates share, and lists them when pressed again.
'use strict';

const { getStringWidth } = require('internal/util/terminal_text');

const GAP = 2;

/** @param {string[]} words */
function commonPrefix(words) {
  let [prefix = ''] = words;
  for (const word of words) while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix;
}

/**
 * An empty candidate starts a new group.
 * @type {(candidates: string[], columns: number) => string}
 */
function layOut(candidates, columns) {
  const width = candidates.reduce((most, word) => Math.max(most, getStringWidth(word)), 0) + GAP;
  const perRow = Number.isFinite(columns) ? Math.max(Math.floor(columns / width), 1) : 1;
  /** @type {string[][]} */
  const rows = [[]];
  for (const word of candidates) {
    if (word === '') rows.push([], []);
    else if (rows.at(-1).length < perRow) rows.at(-1).push(word);
    else rows.push([word]);
  }
  const pad = (/** @type {string} */ word) => word + ' '.repeat(width - getStringWidth(word));
  const lines = rows.map((row) => row.map(pad).join('').trimEnd());
  return `\r\n${lines.join('\r\n')}\r\n${lines.at(-1) === '' ? '' : '\r\n'}`;
}

/** @type {(rl: any, answer: [candidates: string[], stem: string], shouldList: boolean) => void} */
function apply(rl, [candidates, stem], shouldList) {
  if (!candidates?.length) return;
  const prefix = commonPrefix(candidates.filter((word) => word !== ''));
  if (prefix.length > stem.length && prefix.startsWith(stem)) {
    rl._insertString(prefix.slice(stem.length));
  } else if (!stem.startsWith(prefix)) {
    const start = rl.cursor - stem.length;
    rl.line = rl.line.slice(0, start) + prefix + rl.line.slice(rl.cursor);
    rl.cursor = start + prefix.length;
    rl._refreshLine();
  } else if (shouldList) {
    rl._writeToOutput(layOut(candidates, rl.columns));
    rl.prevRows = 0;
    rl._refreshLine();
  }
}

/** @type {(rl: any, shouldList: boolean) => void} */
function complete(rl, shouldList) {
  rl.pause();
  rl._askCompleter(rl.line.slice(0, rl.cursor), (/** @type {unknown} */ error, /** @type {any} */ answer) => {
    if (!rl.closed) rl.resume();
    if (error) rl._writeToOutput(`Tab completion error: ${require('internal/util/inspect').inspect(error)}`);
    else apply(rl, answer, shouldList);
  });
}

module.exports = { complete };
