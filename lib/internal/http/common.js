// What the server and the client share.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { Leniency } = require('internal/http/reader');
const { getOption } = require('internal/options');
const { validateBoolean, validateInteger, validateOneOf } = require('internal/validators');

/**
 * Checks the options that say how messages are parsed, and copies them to a server or a request.
 * @param {any} target
 * @param {any} options
 */
function adoptParsingOptions(target, { maxHeaderSize, insecureHTTPParser, httpValidation, joinDuplicateHeaders }) {
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (joinDuplicateHeaders !== undefined) validateBoolean(joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  if (httpValidation !== undefined) {
    validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed', 'insecure']);
    if (insecureHTTPParser !== undefined) {
      const problem = 'cannot be used together with options.insecureHTTPParser';
      throw ERR_INVALID_ARG_VALUE('options.httpValidation', httpValidation, problem);
    }
  }
  target.maxHeaderSize = maxHeaderSize;
  target.insecureHTTPParser = insecureHTTPParser;
  target.httpValidation = httpValidation;
  target.joinDuplicateHeaders = joinDuplicateHeaders;
}

const insecureByFlag = getOption('--insecure-http-parser', false);
let warnedOfInsecurity = false;

function isLenient() {
  if (insecureByFlag && !warnedOfInsecurity) {
    warnedOfInsecurity = true;
    process.emitWarning('Using insecure HTTP parsing');
  }
  return insecureByFlag;
}

/** @param {any} owner a server or a request */
function leniencyOf({ httpValidation, insecureHTTPParser }) {
  if (httpValidation !== undefined) return Leniency[httpValidation.toUpperCase()];
  return (insecureHTTPParser ?? isLenient()) ? Leniency.INSECURE : Leniency.STRICT;
}

/** @param {unknown} names */
const toUniqueHeaders = (names) => (Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null);

/** On a client's request or a server's response: ends its timing, if a PerformanceObserver wants that. */
const kSpan = Symbol('span');

/**
 * The detail of an exchange's performance entry.
 * @type {(request: any, url: string, response: any) => object}
 */
function describeExchange(request, url, response) {
  const { statusCode, statusMessage } = response;
  return {
    req: { method: request.method, url, headers: request.headers ?? request.getHeaders() },
    res: { statusCode, statusMessage, headers: response.getHeaders?.() ?? response.headers },
  };
}

const debug = require('internal/util/debuglog').debuglog('http');

module.exports = { adoptParsingOptions, debug, describeExchange, isLenient, kSpan, leniencyOf, toUniqueHeaders };
