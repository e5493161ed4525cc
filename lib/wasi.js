// node:wasi, which nodus does not have yet.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');

class WASI {
  constructor() {
    throw ERR_NOT_SUPPORTED('WASI');
  }
}

module.exports = { WASI };
