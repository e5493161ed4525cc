// The Fetch API. Its classes load no networking.
'use strict';

const { defineLazyExports } = require('internal/lazy');

defineLazyExports(module.exports, 'internal/fetch/form_data', ['FormData']);
defineLazyExports(module.exports, 'internal/fetch/headers', ['Headers']);
defineLazyExports(module.exports, 'internal/fetch/request', ['Request']);
defineLazyExports(module.exports, 'internal/fetch/response', ['Response']);
