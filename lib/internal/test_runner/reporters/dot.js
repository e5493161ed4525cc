// One character for each test, then the failures.
'use strict';

const { Painter } = require('internal/test_runner/reporters/text');

const MIN_COLUMNS = 20;

/** @param {any} destination */
function createFormat(destination) {
  const painter = new Painter(destination);
  /** @type {string[]} */
  const failures = [];
  let column = 0;
  return (/** @type {{ type: string, data?: any }} */ { type, data }) => {
    if (type === 'end') {
      return failures.length === 0 ? '\n' : `\n\n${painter.paint('red', 'Failed tests:')}\n\n${failures.join('')}`;
    }
    if (type !== 'test:pass' && type !== 'test:fail') return '';
    if (type === 'test:fail') failures.push(painter.failure(data));
    column = (column + 1) % Math.max(destination.columns ?? 0, MIN_COLUMNS);
    return (
      (type === 'test:pass' ? painter.paint('green', '.') : painter.paint('red', 'X')) + (column === 0 ? '\n' : '')
    );
  };
}

module.exports = { createFormat };
