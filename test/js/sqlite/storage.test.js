'use strict';

const assert = require('node:assert');
const { join } = require('node:path');
const { run, tempDir, test } = require('../support.js');

test('items are text, and are also properties', () => {
  sessionStorage.count = 1;
  sessionStorage.setItem('clear', null);
  assert.deepStrictEqual(
    [sessionStorage.getItem('count'), sessionStorage.getItem('clear'), sessionStorage.length],
    ['1', 'null', 2],
  );
  delete sessionStorage.count;
  assert.deepStrictEqual(
    [sessionStorage.key(0), sessionStorage.key(1), 'count' in sessionStorage],
    ['clear', null, false],
  );
  sessionStorage.clear();
  assert.throws(() => sessionStorage.setItem('big', 'x'.repeat(5 * 2 ** 20)), { name: 'QuotaExceededError' });
  assert.strictEqual(sessionStorage.length, 0);
});

test('localStorage lasts from one run to the next, within its quota', () => {
  const file = join(tempDir(), 'my é.db');
  const evaluate = (source) => run([`--localstorage-file=${file}`, '-p', source]);
  evaluate(
    `localStorage.a = 'old'; localStorage.a = '\\ud800é'; localStorage.big = 'x'.repeat(4e6); localStorage[''] = ''`,
  );
  assert.match(evaluate(`localStorage.more = 'x'.repeat(2e6)`).stderr, /QuotaExceededError/);
  const replace = `delete localStorage.big; localStorage.more = 'x'.repeat(2e6); localStorage.removeItem('more')`;
  assert.deepStrictEqual(JSON.parse(evaluate(`${replace}; JSON.stringify({ ...localStorage })`).stdout), {
    a: '\ud800é',
    '': '',
  });
});

test('an object that inherits from a storage keeps its own properties', () => {
  const heir = Object.create(sessionStorage);
  heir.own = 1;
  assert.deepStrictEqual([Object.keys(heir), sessionStorage.getItem('own')], [['own'], null]);
});
