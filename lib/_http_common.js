// node:_http_common, an old way in to part of node:http.
'use strict';

const fields = require('internal/http/fields');
const { HTTPParser, freeParser, parsers } = require('internal/http/parser');

module.exports = {
  CRLF: '\r\n',
  HTTPParser,
  _checkInvalidHeaderChar: fields.hasInvalidCharacter,
  _checkIsHttpToken: fields.isToken,
  chunkExpression: fields.CHUNKED,
  continueExpression: fields.CONTINUE,
  freeParser,
  isLenient: require('internal/http/common').isLenient,
  kIncomingMessage: require('internal/http/server_connection').kIncomingMessage,
  methods: [...require('internal/http/reader').methods],
  parsers,
};
