// nodus:uv: the event loop under libuv's names. types/uv.d.ts describes each function.
'use strict';

const { errnos, errnoDescription, errnoName } = require('internal/errors/errno');

module.exports = {
  UV_READABLE: 1,
  UV_WRITABLE: 2,
  UV_DISCONNECT: 4,
  UV_PRIORITIZED: 8,
  ...Object.fromEntries(Object.entries(errnos).map(([name, number]) => [`UV_${name}`, number])),
  uv_err_name: errnoName,
  uv_strerror: errnoDescription,
  ...require('internal/uv/loop').api,
  ...require('internal/uv/handle').api,
  ...require('internal/uv/kinds'),
};
