// The default reporter: a tree of results, then each failure in full.
'use strict';

const { Painter } = require('internal/test_runner/reporters/text');
const { relative } = require('path');

/** @type {Record<string, 'blue' | 'yellow' | 'red'>} */
const LEVEL_COLOURS = { info: 'blue', warn: 'yellow', error: 'red' };

/** @param {any} destination */
function createFormat(destination) {
  const painter = new Painter(destination);
  const cwd = process.cwd();
  /** Tests that have started and whose heading is not out yet. @type {any[]} */
  const headings = [];
  /** @type {any[]} */
  const failures = [];
  const margin = (/** @type {any} */ data) => '  '.repeat(data.nesting);

  /** @param {any} outcome */
  function result(outcome) {
    if (headings.at(-1)?.nesting === outcome.nesting) headings.pop();
    const opened = headings.splice(0).map((parent) => `${margin(parent)}\u25b6 ${parent.name}\n`);
    return `${opened.join('')}${margin(outcome)}${painter.title(outcome)}\n`;
  }

  function listFailures() {
    if (failures.length === 0) return '';
    const entries = failures.splice(0).map((outcome) => {
      const place = outcome.file ? `test at ${relative(cwd, outcome.file)}:${outcome.line}:${outcome.column}\n` : '';
      return `\n${place}${painter.failure(outcome)}`;
    });
    return `\n${painter.paint('red', '\u2716 failing tests:')}\n${entries.join('')}`;
  }

  return (/** @type {{ type: string, data?: any }} */ { type, data }) => {
    switch (type) {
      case 'test:start':
        headings.push(data);
        return '';
      case 'test:fail':
        if (data.details.error?.failureType !== 'subtestsFailed') failures.push(data);
        return result(data);
      case 'test:pass':
        return result(data);
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      case 'test:diagnostic':
      case 'test:log':
        return `${painter.paint(LEVEL_COLOURS[data.level] ?? 'blue', `${margin(data)}\u2139 ${data.message}`)}\n`;
      case 'test:interrupted':
        return `\n${painter.paint('yellow', `Interrupted while running: ${data.tests.map((/** @type {any} */ test) => test.name).join(', ')}`)}\n`;
      case 'test:watch:restarted':
        return `\nRestarted at ${new Date().toLocaleString()}\n`;
      case 'test:watch:drained':
      case 'end':
        return listFailures();
      default:
        return '';
    }
  };
}

module.exports = { createFormat };
