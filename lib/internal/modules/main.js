// Runs the program's entry point.
'use strict';

/** @param {string} source */
function evalScript(source) {
  new Function('require', 'binding', source)(require, binding);
}

module.exports = { evalScript };
