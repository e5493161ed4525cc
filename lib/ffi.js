// node:ffi, which nodus does not have: addons and Go extensions call native code.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');

function unsupported() {
  throw ERR_NOT_SUPPORTED('node:ffi');
}

module.exports = { DynamicLibrary: unsupported, dlclose: unsupported, dlopen: unsupported, dlsym: unsupported };
