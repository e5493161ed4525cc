// node:trace_events. nodus records no trace events; --trace-loop shows what the loop did.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');

function createTracing() {
  throw ERR_NOT_SUPPORTED('trace events');
}

module.exports = { createTracing, getEnabledCategories: () => undefined };
