'use strict';

const assert = require('node:assert');
const { Console } = require('node:console');
const { Writable } = require('node:stream');
const util = require('node:util');
const { run, test } = require('../support.js');

test('inspect shows each kind of value', () => {
  const cycle = { name: "it's" };
  cycle.self = cycle;
  for (const [value, text] of [
    [[-0, 1n, Symbol('s'), null], '[ -0, 1n, Symbol(s), null ]'],
    [cycle, `<ref *1> { name: "it's", self: [Circular *1] }`],
    [{ a: { b: { c: { d: 1 } } } }, '{ a: { b: { c: [Object] } } }'],
    [Object.assign(new Array(3), { 1: 'x', 'a-b': 1 }), "[ <1 empty item>, 'x', <1 empty item>, 'a-b': 1 ]"],
    [new Map([[1, new Set([new Date(0)])]]), 'Map(1) { 1 => Set(1) { 1970-01-01T00:00:00.000Z } }'],
    [Object.create(null, { a: { get() {}, enumerable: true } }), '[Object: null prototype] { a: [Getter] }'],
    [class A extends Map {}, '[class A extends Map]'],
    [Promise.resolve(Buffer.of(10)), 'Promise { <Buffer 0a> }'],
    [new Uint8Array(8), 'Uint8Array(8) [\n  0, 0, 0, 0,\n  0, 0, 0, 0\n]'],
    [{ [util.inspect.custom]: (depth) => `depth ${depth}` }, 'depth 2'],
  ]) {
    assert.strictEqual(util.inspect(value), text);
  }
});

test('format fills its placeholders and appends the rest', () => {
  assert.strictEqual(util.format('%s %i %j %% %c%x', { a: {} }, '2.5', [1], 'red', 'z'), '{ a: {} } 2 [1] % %x z');
});

test('parseArgs reads options, groups and positionals', () => {
  const options = { all: { type: 'boolean', short: 'a' }, name: { type: 'string', short: 'n', multiple: true } };
  const { values, positionals } = util.parseArgs({
    args: ['-anx', '--name=y', '--', '-z'],
    options,
    allowPositionals: true,
  });
  assert.deepStrictEqual([{ ...values }, positionals], [{ all: true, name: ['x', 'y'] }, ['-z']]);
  assert.throws(() => util.parseArgs({ args: ['--b'], options }), { code: 'ERR_PARSE_ARGS_UNKNOWN_OPTION' });
});

test('text helpers', () => {
  assert.strictEqual(String(new util.MIMEType('Text/HTML; A="b c"')), 'text/html;a="b c"');
  const red = util.styleText('red', 'x', { validateStream: false });
  assert.deepStrictEqual([red, util.stripVTControlCharacters(red)], ['\x1b[31mx\x1b[39m', 'x']);
});

test('promisify undoes callbackify', async () => {
  const call = util.promisify(util.callbackify(async (value) => value || Promise.reject(value)));
  assert.strictEqual(await call(1), 1);
  await assert.rejects(call(0), { code: 'ERR_FALSY_VALUE_REJECTION', reason: 0 });
});

test('the three deep comparisons differ as documented', () => {
  assert.deepEqual(new Set([{ a: 1 }]), new Set([{ a: '1' }]));
  assert.notDeepStrictEqual(new Set([{ a: 1 }]), new Set([{ a: '1' }]));
  assert.notDeepStrictEqual(new URL('http://a'), new URL('http://b'));
  assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 1 }, { a: [1, 3] });
  assert.throws(() => assert.partialDeepStrictEqual([1, 2], [2, 1]), { code: 'ERR_ASSERTION' });
});

test('a failed assertion shows the difference', () => {
  assert.throws(() => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 1, b: 3 }), {
    message:
      'Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: 1,\n+   b: 2\n-   b: 3\n  }\n',
  });
});

test('a console groups, counts and draws tables', () => {
  let text = '';
  const output = new Console(
    new Writable({
      write(chunk, _encoding, done) {
        text += chunk;
        done();
      },
    }),
  );
  output.group('g');
  output.count();
  output.groupEnd();
  output.table([{ a: 1 }]);
  assert.strictEqual(
    text,
    'g\n  default: 1\n┌─────────┬───┐\n│ (index) │ a │\n├─────────┼───┤\n│ 0       │ 1 │\n└─────────┴───┘\n',
  );
});

test('the global console follows colours and the defaults of inspect', () => {
  const print = (source, FORCE_COLOR) => run(['-e', source], { env: { FORCE_COLOR } }).stdout;
  assert.strictEqual(print('console.log(-0, "a", null, true)'), '-0 a null true\n');
  assert.strictEqual(print('console.log(1)', '1'), '\x1b[33m1\x1b[39m\n');
  assert.strictEqual(print('util.inspect.defaultOptions.numericSeparator = true; console.log(1000)'), '1_000\n');
});

test('inspect runs no getter of an element, and sees holes, however the array is stored', () => {
  const { inspect } = require('node:util');
  for (const items of [[1, 2], [1.5, 2], ['a', 2], Array(2).fill(1), Array(2).fill(1.5), Array(2).fill('a')]) {
    const first = inspect(items[0]);
    assert.strictEqual(inspect(Object.freeze(items.slice())), `[ ${first}, ${inspect(items[1])} ]`);
    delete items[1];
    assert.strictEqual(inspect(items), `[ ${first}, <1 empty item> ]`);
    Object.defineProperty(items, 1, { get: assert.fail, enumerable: true });
    assert.strictEqual(inspect(items), `[ ${first}, [Getter] ]`);
  }
});
