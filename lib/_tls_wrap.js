// node:_tls_wrap: an old name for part of node:tls.
'use strict';

const { TLSSocket, Server, createServer, connect } = /** @type {any} */ (require('tls'));
const { warnDeprecated } = require('internal/util/deprecate');

warnDeprecated('The _tls_wrap module is deprecated. Use `node:tls` instead.', 'DEP0192');

module.exports = { TLSSocket, Server, createServer, connect };
