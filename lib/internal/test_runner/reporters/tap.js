// The Test Anything Protocol, version 13.
'use strict';

const { isFailure } = require('internal/test_runner/failure');
const { indent } = require('internal/test_runner/reporters/text');
const { inspect } = require('internal/util/inspect');
const { isDate, isNativeError } = require('internal/util/types');

const ESCAPES = {
  '\b': '\\b',
  '\f': '\\f',
  '\t': '\\t',
  '\n': '\\n',
  '\r': '\\r',
  '\v': '\\v',
  '\\': '\\\\',
  '#': '\\#',
};

/** @param {unknown} text */
const escapeText = (text) => String(text).replace(/[\b\f\t\n\r\v\\#]/g, (character) => ESCAPES[character]);

/** @param {any} error */
function framesOf(error) {
  const frames = typeof error?.stack === 'string' ? error.stack.match(/(?<=^ {4}at ).*/gm) : null;
  return frames?.join('\n');
}

/**
 * The fields that TAP shows of an error. Those of a failure come from its cause.
 * @param {any} error
 */
function errorFields(error) {
  const source = isFailure(error) ? error.cause : error;
  const fields = {
    failureType: error.failureType,
    exitCode: error.exitCode,
    signal: error.signal,
    error: error.message ?? '<unknown error>',
    code: source?.code ?? error.code,
    name: source?.name === 'Error' ? undefined : source?.name,
  };
  const isAssertion = typeof source === 'object' && source !== null && 'expected' in source && 'actual' in source;
  const { expected, actual, operator } = isAssertion ? source : /** @type {any} */ ({});
  return { ...fields, expected, actual, operator, stack: framesOf(source) };
}

/** @type {(key: string, value: any, parents: unknown[]) => string} */
function yamlEntry(key, value, parents) {
  if (value === undefined) return '';
  if (value === null) return `${key}: ~\n`;
  if (typeof value === 'string' && (value.includes('\n') || key === 'stack'))
    return `${key}: |-\n${indent(value, '  ')}\n`;
  if (typeof value !== 'object') return `${key}: ${inspect(value, { breakLength: Infinity })}\n`;
  if (isDate(value)) return `${key}: ${inspect(value)}\n`;
  if (parents.includes(value)) return `${key}: <Circular>\n`;
  const nested = yaml(isNativeError(value) ? errorFields(value) : value, [...parents, value]);
  return `${key}:\n${nested && `${indent(nested.slice(0, -1), '  ')}\n`}`;
}

/** @type {(fields: object, parents?: unknown[]) => string} */
function yaml(fields, parents = []) {
  return Object.entries(fields)
    .map(([key, value]) => yamlEntry(key, value, parents))
    .join('');
}

/** @param {any} outcome */
function directiveOf({ skip, todo, expectFailure }) {
  const found = Object.entries({ SKIP: skip, TODO: todo, 'EXPECTED FAILURE': expectFailure }).find(
    ([, on]) => on !== undefined,
  );
  if (found === undefined) return '';
  return ` # ${found[0]}${typeof found[1] === 'string' && found[1] !== '' ? ` ${escapeText(found[1])}` : ''}`;
}

/** @param {any} outcome */
function result(outcome) {
  const { error, duration_ms, type } = outcome.details;
  const location =
    error !== undefined && outcome.file ? `${outcome.file}:${outcome.line}:${outcome.column}` : undefined;
  const details = yaml({ duration_ms, type, location, ...(error !== undefined && errorFields(error)) });
  const line = `${error === undefined ? 'ok' : 'not ok'} ${outcome.testNumber} - ${escapeText(outcome.name)}`;
  return `${line}${directiveOf(outcome)}\n${indent(`---\n${details}...`, '  ')}`;
}

/** @type {(type: string, data: any) => string | undefined} */
function linesOf(type, data) {
  switch (type) {
    case 'test:start':
      return `# Subtest: ${escapeText(data.name)}`;
    case 'test:pass':
    case 'test:fail':
      return result(data);
    case 'test:interrupted':
      return data.tests
        .map((/** @type {any} */ test) => `# Interrupted while running: ${escapeText(test.name)}`)
        .join('\n');
    case 'test:plan':
      return `1..${data.count}`;
    case 'test:diagnostic':
    case 'test:log':
      return `# ${escapeText(data.message)}`;
    case 'test:stdout':
    case 'test:stderr':
      return data.message
        .match(/[^\r\n]+/g)
        ?.map((/** @type {string} */ line) => `# ${escapeText(line)}`)
        .join('\n');
    default:
      return undefined;
  }
}

function createFormat() {
  let header = 'TAP version 13\n';
  return (/** @type {{ type: string, data?: any }} */ { type, data }) => {
    const lines = linesOf(type, data);
    const text = header + (lines === undefined ? '' : `${indent(lines, '    '.repeat(data.nesting ?? 0))}\n`);
    header = '';
    return text;
  };
}

module.exports = { createFormat };
