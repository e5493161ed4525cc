// node:_http_outgoing, an old way in to part of node:http.
'use strict';

const {
  isValidHeaderName,
  isValidHeaderValue,
  validateHeaderName,
  validateHeaderValue,
} = require('internal/http/fields');
const { OutgoingMessage, kHighWaterMark } = require('internal/http/outgoing');

module.exports = {
  OutgoingMessage,
  isValidHeaderName,
  isValidHeaderValue,
  kHighWaterMark,
  validateHeaderName,
  validateHeaderValue,
};
