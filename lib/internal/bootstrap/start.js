// Starts the program that the command line names.
'use strict';

const { getOption } = require('internal/options');

hooks.start = () => require('internal/modules/main').evalScript(getOption('--eval'));
hooks.beforeExit = () => {};
hooks.finish = () => binding('core').exit(0);
hooks.uncaught = (error) => {
  binding('core').write(2, `${error?.stack}\n`);
  binding('core').exit(1);
};
