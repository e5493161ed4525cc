// The errors of node:url.
'use strict';

const { defineError } = require('internal/errors');

module.exports = {
  ERR_ARG_NOT_ITERABLE: defineError('ERR_ARG_NOT_ITERABLE', TypeError, (name) => `${name} must be iterable`),
  ERR_INVALID_FILE_URL_HOST: defineError(
    'ERR_INVALID_FILE_URL_HOST',
    TypeError,
    (platform) => `File URL host must be "localhost" or empty on ${platform}`,
  ),
  ERR_INVALID_FILE_URL_PATH: defineError('ERR_INVALID_FILE_URL_PATH', TypeError, function (reason, input) {
    Object.assign(this, { input });
    return `File URL path ${reason}`;
  }),
  ERR_INVALID_TUPLE: defineError(
    'ERR_INVALID_TUPLE',
    TypeError,
    'Each query pair must be an iterable [name, value] tuple',
  ),
  ERR_INVALID_URI: defineError('ERR_INVALID_URI', URIError, 'URI malformed'),
  ERR_INVALID_URL: defineError('ERR_INVALID_URL', TypeError, function (input, base = undefined) {
    Object.assign(this, base === undefined ? { input } : { input, base });
    return 'Invalid URL';
  }),
  ERR_INVALID_URL_PATTERN: defineError('ERR_INVALID_URL_PATTERN', TypeError, 'Failed to construct URLPattern'),
  ERR_INVALID_URL_SCHEME: defineError(
    'ERR_INVALID_URL_SCHEME',
    TypeError,
    (scheme) => `The URL must be of scheme ${scheme}`,
  ),
};
