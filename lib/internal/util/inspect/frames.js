// Shortens and colours the frames of a stack.
'use strict';

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */

const MIN_SHARED_FRAMES = 4;
const MIN_REPEATED_FRAMES = 3;
const MAX_FRAMES_KEPT_WHOLE = 10;
const LIBRARY_FRAME = /^ {4}at (?:[^/\\(]+ \()?node:.+:\d+:\d+\)?$/;
const PACKAGE_NAME = /(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g;

/** @type {(a: string[], i: number, b: string[], j: number) => number} */
function matchingRun(a, i, b, j) {
  let length = 0;
  while (i + length < a.length && a[i + length] === b[j + length]) length++;
  return length;
}

/**
 * Replaces the inside of the first run of frames that an error shares with its cause.
 * @type {(printer: Printer, frames: string[], causeFrames: string[]) => void}
 */
function collapseShared(printer, frames, causeFrames) {
  for (let i = 0; i < frames.length; i++) {
    const inner = matchingRun(frames, i, causeFrames, causeFrames.indexOf(frames[i])) - 2;
    if (inner + 2 < MIN_SHARED_FRAMES) continue;
    frames.splice(i + 1, inner, printer.paint(`    ... ${inner} lines matching cause stack trace ...`, 'undefined'));
    return;
  }
}

/**
 * The shortest block that starts at a frame and is followed by enough copies of itself.
 * @type {(frames: string[], start: number, next: number[]) => { period: number, copies: number } | undefined}
 */
function repeatAt(frames, start, next) {
  for (let again = next[start]; again !== undefined; again = next[again]) {
    const period = again - start;
    const copies = Math.floor(matchingRun(frames, again, frames, start) / period);
    if (copies * period >= MIN_REPEATED_FRAMES) return { period, copies };
  }
}

/**
 * Leaves one round of each recursion.
 * @type {(printer: Printer, frames: string[]) => string[]}
 */
function collapseRepeats(printer, frames) {
  if (frames.length <= MAX_FRAMES_KEPT_WHOLE) return frames;
  const next = new Array(frames.length);
  const latest = new Map();
  for (let i = frames.length - 1; i >= 0; i--) {
    next[i] = latest.get(frames[i]);
    latest.set(frames[i], i);
  }
  const kept = [];
  for (let i = 0; i < frames.length; ) {
    const { period, copies } = repeatAt(frames, i, next) ?? { period: 1, copies: 0 };
    kept.push(...frames.slice(i, i + period));
    i += period * (copies + 1);
    if (copies === 0) continue;
    const above = copies > 1 ? `${period} lines ${copies} times...` : 'lines ...';
    kept.push(
      printer.paint(`    ... collapsed ${period * copies} duplicate lines matching above ${above}`, 'undefined'),
    );
  }
  return kept;
}

/** The working folder as a URL and as a path, or nothing if it is gone. */
function workingFolderForms() {
  try {
    const folder = process.cwd();
    return [require('internal/url/file').pathToFileURL(folder).href, folder];
  } catch {
    return [];
  }
}

/**
 * Dims the runtime's frames and the working folder, and underlines packages.
 * @type {(printer: Printer, frame: string) => string}
 */
function paintFrame(printer, frame) {
  const dim = (/** @type {string} */ text) => printer.paint(text, 'undefined');
  if (LIBRARY_FRAME.test(frame)) return dim(frame);
  const line = frame.replace(PACKAGE_NAME, (name) => printer.paint(name, 'module'));
  const folder = workingFolderForms().find((form) => line.includes(form));
  if (folder === undefined) return line;
  const at = line.indexOf(folder);
  const end = at + folder.length + 1;
  if (line[at - 1] !== '(' || !line.endsWith(')'))
    return line.slice(0, at) + dim(line.slice(at, end)) + line.slice(end);
  return line.slice(0, at - 1) + dim(line.slice(at - 1, end)) + line.slice(end, -1) + dim(')');
}

module.exports = { collapseRepeats, collapseShared, paintFrame };
