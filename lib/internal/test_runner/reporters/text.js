// What the spec and dot reporters share: a test's line, its error, and colours.
'use strict';

const { causeOf, show } = require('internal/test_runner/failure');
const { shouldColorize } = require('internal/util/colors');

const COLOURS = { red: 31, green: 32, yellow: 33, blue: 34, gray: 90, plain: 39 };

/** @type {(text: string, margin: string) => string} */
const indent = (text, margin) => margin + text.replaceAll('\n', `\n${margin}`);

/** @param {any} outcome */
function directiveOf({ skip, todo, expectFailure }) {
  const [reason, word] = skip !== undefined ? [skip, 'SKIP'] : [todo, 'TODO'];
  if (reason !== undefined) return ` # ${typeof reason === 'string' && reason !== '' ? reason : word}`;
  return expectFailure === undefined ? '' : ' # EXPECTED FAILURE';
}

/** @type {(outcome: any) => [symbol: string, colour: keyof typeof COLOURS]} */
function markOf({ skip, todo, details }) {
  if (skip !== undefined) return ['\ufe63', 'gray'];
  if (details.error === undefined) return ['\u2714', 'green'];
  return todo === undefined ? ['\u2716', 'red'] : ['\u26a0', 'yellow'];
}

class Painter {
  /** @param {any} destination */
  constructor(destination) {
    this.hasColours = shouldColorize(destination);
  }

  /** @type {(colour: keyof typeof COLOURS, text: string) => string} */
  paint(colour, text) {
    return this.hasColours ? `\x1b[${COLOURS[colour]}m${text}\x1b[39m` : text;
  }

  /** @param {any} outcome */
  title(outcome) {
    const [symbol, colour] = markOf(outcome);
    const { duration_ms: duration, passed_on_attempt: attempt } = outcome.details;
    const time = duration ? ` ${this.paint('gray', `(${duration}ms)`)}` : '';
    const rerun = attempt === undefined ? '' : ` (passed on attempt ${attempt})`;
    return this.paint(colour, `${symbol} ${outcome.name}${time}${rerun}${directiveOf(outcome)}`);
  }

  /** @param {any} outcome */
  failure(outcome) {
    const cause = show(causeOf(outcome.details.error), { colors: this.hasColours, breakLength: Infinity });
    return `${this.title(outcome)}\n${indent(cause, '  ')}\n`;
  }
}

module.exports = { indent, Painter };
