'use strict';

const assert = require('node:assert');
const repl = require('node:repl');
const { PassThrough } = require('node:stream');
const { run, test } = require('../support.js');

function answers(...lines) {
  const { stdout } = run(['-i'], { input: `${lines.join('\n')}\n` });
  return stdout
    .replace(/^(?:[>|] )+/gm, '')
    .split('\n')
    .slice(2, -1);
}

test('input goes on over lines until it is whole', () => {
  assert.deepStrictEqual(answers('Math.max(1,', '2', ')', '`a', 'b`', '{ a: 1,', 'b: 2 }', '/*', '*/ _.b'), [
    '2',
    "'a\\nb'",
    '{ a: 1, b: 2 }',
    '2',
  ]);
});

test('an error leaves the session going', () => {
  assert.deepStrictEqual(
    answers('missing', 'f(1 2)', '1').filter((line) => !/^(f|[ ^]*$)/.test(line)),
    ['Uncaught ReferenceError: missing is not defined', 'Uncaught SyntaxError: missing ) after argument list', '1'],
  );
});

test('what an awaiting input declares stays', () => {
  const lines = [
    'const { a, b = 2 } = await { a: 1 }; a + b',
    'let n = await (4)',
    'n++; function f() { return n; } await f()',
    'f() + a',
  ];
  assert.deepStrictEqual(answers(...lines), ['3', 'undefined', '5', '6']);
});

test('completion finds variables and properties, and calls no getter', () => {
  const server = repl.start({ input: new PassThrough(), output: new PassThrough() });
  server.write('const thing = { inner: { alpha: 1 }, get trap() { globalThis.sprung = true; return { beta: 1 }; } }\n');
  const completions = ['thin', 'f(thing.inner.al', 'thing["inner"].al', 'thing.trap.be', '.ex', 'require("node:zl'].map(
    (line) => {
      let found;
      server.complete(line, (_, [words]) => {
        found = words;
      });
      return found;
    },
  );
  server.close();
  assert.deepStrictEqual(completions, [
    ['thing'],
    ['thing.inner.alpha'],
    ['thing["inner"].alpha'],
    [],
    ['exit'],
    ['node:zlib'],
  ]);
  assert.strictEqual(server.context.sprung, undefined);
});
