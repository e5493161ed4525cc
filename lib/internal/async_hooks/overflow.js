// A hook that runs out of stack is not at fault: the program that called it is, and gets the error.
'use strict';

/** @param {unknown} error */
const isStackOverflow = (error) => error instanceof RangeError && error.message === 'Maximum call stack size exceeded';

module.exports = { isStackOverflow };
