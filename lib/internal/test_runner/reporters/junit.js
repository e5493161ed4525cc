// JUnit XML, written at the end because a suite's totals come before its cases.
'use strict';

const { show } = require('internal/test_runner/failure');

const ENTITIES = { '&': '&amp;', '<': '&lt;', ']]>': ']]&gt;', '"': '&quot;', '\n': '&#10;' };
// XML has no way to write these.
const FORBIDDEN = /[^\t\n\r -\ufffd]/g;

/** @type {(text: unknown, special: RegExp) => string} */
const escapeXml = (text, special) =>
  String(text)
    .replace(FORBIDDEN, '')
    .replace(special, (character) => ENTITIES[character]);

/** @type {(depth: number, tag: string, attributes: object, content?: string) => string} */
function element(depth, tag, attributes, content = '') {
  const margin = '\t'.repeat(depth);
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const opening = `${margin}<${tag}${pairs.map(([name, value]) => ` ${name}="${escapeXml(value, /[&<"\n]/g)}"`).join('')}`;
  return content === '' ? `${opening}/>\n` : `${opening}>\n${content}${margin}</${tag}>\n`;
}

/** @param {any} outcome */
function testCase({ nesting, name, classname = 'test', file, skip, todo, details }) {
  const { error } = details;
  let content = '';
  if (skip !== undefined) content += element(nesting + 2, 'skipped', { type: 'skipped', message: skip });
  if (todo !== undefined) content += element(nesting + 2, 'skipped', { type: 'todo', message: todo });
  if (error !== undefined) {
    const body = `${escapeXml(show(error, { breakLength: Infinity }), /[&<]|\]\]>/g)}\n`;
    content += element(nesting + 2, 'failure', { type: error.failureType, message: error.message.trim() }, body);
  }
  return element(nesting + 1, 'testcase', { name, time: seconds(details), classname, file }, content);
}

/** @param {{ duration_ms: number }} details */
const seconds = (details) => (details.duration_ms / 1000).toFixed(6);

const newLevel = () => ({ content: '', tests: 0, failures: 0, skipped: 0 });

/** @type {(outcome: any, level: ReturnType<typeof newLevel>) => string} */
function testSuite({ nesting, name, details }, { content, ...counts }) {
  const timestamp = new Date(Date.now() - details.duration_ms).toISOString();
  const hostname = require('os').hostname();
  const attributes = { name, time: seconds(details), disabled: 0, errors: 0, ...counts, timestamp, hostname };
  return element(nesting + 1, 'testsuite', attributes, content);
}

function createFormat() {
  const levels = [newLevel()];

  /** @param {any} outcome */
  function close(outcome) {
    const inner = levels.length > 1 ? levels.pop() : newLevel();
    const outer = levels.at(-1);
    outer.content += inner.tests > 0 ? testSuite(outcome, inner) : testCase(outcome);
    outer.tests++;
    if (outcome.details.error !== undefined) outer.failures++;
    if (outcome.skip !== undefined || outcome.todo !== undefined) outer.skipped++;
  }

  return (/** @type {{ type: string, data?: any }} */ { type, data }) => {
    if (type === 'test:start') levels.push(newLevel());
    else if (type === 'test:pass' || type === 'test:fail') close(data);
    else if (type === 'test:diagnostic') {
      const comment = String(data.message).replace(FORBIDDEN, '').replaceAll('--', '&#45;&#45;');
      levels.at(-1).content += `${'\t'.repeat(data.nesting + 1)}<!-- ${comment} -->\n`;
    }
    if (type !== 'end') return '';
    return `<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${levels[0].content}</testsuites>\n`;
  };
}

module.exports = { createFormat };
