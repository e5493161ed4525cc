// Turns the errors of ops into JavaScript's.
'use strict';

const types = { Error, RangeError, SyntaxError, TypeError, URIError };

/** @param {{ errno?: number, type?: string, code?: string, message?: string, properties?: object }} fields */
hooks.makeError = function makeError(fields) {
  if (fields.errno !== undefined) return require('internal/errors/system').fileError(fields, makeError);
  const error = Object.assign(new types[fields.type ?? 'Error'](fields.message), fields.properties);
  if (fields.code !== undefined) error.code = fields.code;
  Error.captureStackTrace(error, makeError);
  return error;
};
