// node:process. internal/process/setup builds the object.
'use strict';

module.exports = process;
