// node:_tls_common: an old name for part of node:tls.
'use strict';

const { SecureContext, createSecureContext } = /** @type {any} */ (require('tls'));
const { warnDeprecated } = require('internal/util/deprecate');

warnDeprecated('The _tls_common module is deprecated. Use `node:tls` instead.', 'DEP0192');

module.exports = { SecureContext, createSecureContext };
