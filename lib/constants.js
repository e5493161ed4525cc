// node:constants, which is deprecated: the constants of os, fs and crypto in one object.
'use strict';

const { dlopen, errno, priority, signals } = require('internal/os/constants');

module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('internal/fs/constants'),
  ...require('crypto').constants,
});
