// What the start-up snapshot holds. Each module here costs every run a little, and its users nothing.
// While they load there is no loop, host or command line, and V8 has not yet installed
// SharedArrayBuffer, Atomics, WebAssembly or the features that a flag can turn off.
'use strict';

require('internal/errors/stack');
require('internal/errors/from_go');
require('internal/bootstrap/globals');
require('internal/tasks/ticks');
require('internal/tasks/uncaught');
require('events');
require('buffer');
require('path');
require('fs');
require('internal/process/setup');
require('internal/modules/main');
require('internal/modules/esm/entry');
require('internal/modules/esm/builtin');
require('internal/bootstrap/start');
