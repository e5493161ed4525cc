'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');

// Each folder adds a listener that removes it.
process.setMaxListeners(0);

const PRELUDE = "const { test, describe, it, before, after, beforeEach, afterEach } = require('node:test');\n";

const project = (files) =>
  tempDir(Object.fromEntries(Object.entries(files).map(([name, code]) => [name, PRELUDE + code])));
const results = (tap) => tap.match(/^ *(not )?ok .*/gm);

function runTap(code, flags = []) {
  return run([...flags, '--test-reporter=tap', 'one.js'], { cwd: project({ 'one.js': code }) });
}

test('results come in the order of declaration, and a failure fails its parents', () => {
  const { stdout, status } = runTap(`
    describe('suite', { concurrency: true }, () => {
      it('slow', () => new Promise(setImmediate));
      it('fails', (t, done) => done(new Error('no')));
      it.skip('skipped');
      it('todo', { todo: 'later #1' }, () => { throw 1; });
    });
    test('plans', (t) => { t.plan(2); t.assert.ok(true); t.test('child'); });
    test('expected', { expectFailure: true }, () => { throw 1; });`);
  assert.strictEqual(status, 1);
  assert.deepStrictEqual(results(stdout), [
    '    ok 1 - slow',
    '    not ok 2 - fails',
    '    ok 3 - skipped # SKIP',
    '    not ok 4 - todo # TODO later \\#1',
    'not ok 1 - suite',
    '    ok 1 - child',
    'ok 2 - plans',
    'ok 3 - expected # EXPECTED FAILURE',
  ]);
  assert.match(stdout, /# tests 7\n# suites 1\n# pass 4\n# fail 1\n# cancelled 0\n# skipped 1\n# todo 1\n/);
});

test('hooks nest around each test', () => {
  const { stderr } = runTap(`
    const say = (word) => () => process.stderr.write(word + ' ');
    beforeEach(say('(')); afterEach(say(')')); after(say('end'));
    describe('s', () => {
      before(say('open')); after(say('close')); beforeEach(say('[')); afterEach(say(']'));
      it('a', say('a')); it('b', say('b'));
    });`);
  assert.strictEqual(stderr, 'open ( [ a ] ) ( [ b ] ) close end ');
});

test('an uncaught error and a timeout each fail their own test', () => {
  const { stdout } = runTap(`
    test('throws later', () => new Promise(() => setImmediate(() => { throw new Error('x'); })));
    test('slow', { timeout: 1 }, (t) => new Promise(() => { const timer = setInterval(() => {}, 1e6); t.after(() => clearInterval(timer)); }));
    test('fine', () => new Promise((resolve) => setTimeout(resolve, 1).unref()));`);
  assert.deepStrictEqual(stdout.match(/(?<=failureType: ')\w+/g), ['uncaughtException', 'testTimeoutFailure']);
  assert.match(stdout, /^ok 3 - fine/m);
});

test('names and only select tests', () => {
  const code = "describe('a', () => { it('one'); it.only('two'); }); test('b one');";
  assert.deepStrictEqual(results(runTap(code, ['--test', '--test-only']).stdout), ['    ok 1 - two', 'ok 1 - a']);
  const flags = ['--test', '--test-name-pattern=/ONE/i', '--test-skip-pattern=^b'];
  assert.deepStrictEqual(results(runTap(code, flags).stdout), ['    ok 1 - one', 'ok 1 - a']);
});

test('--test finds files, and reports one that crashes', () => {
  const cwd = project({
    'a.test.js': "test('a', () => { process.stdout.write('partial'); require('assert').strictEqual(1n, 2n); });",
    'test/b.js': 'process.exit(4);',
    'c_test.cjs': "test('c');",
    'helper.js': 'throw 1;',
    'node_modules/x/x.test.js': 'throw 1;',
  });
  const { stdout, status } = run(['--test', '--test-reporter=tap'], { cwd });
  assert.deepStrictEqual([status, results(stdout)], [1, ['not ok 1 - a', 'ok 2 - c', 'not ok 3 - test/b.js']]);
  assert.match(stdout, /# partial\n/);
  assert.match(stdout, /name: 'AssertionError'\n {2}expected: 2n\n {2}actual: 1n/);
  assert.match(stdout, /exitCode: 4/);
});

test('several reporters write to their own destinations', () => {
  const cwd = project({ 'a.js': "describe('s<', () => { it('a&'); it('b', () => { throw 1; }); });" });
  fs.writeFileSync(
    path.join(cwd, 'own.mjs'),
    'export default async function* (all) { for await (const e of all) if (e.type === "test:pass") yield e.data.name; }',
  );
  const flags = Object.entries({ dot: 'stdout', junit: 'out.xml', './own.mjs': 'stderr' }).flatMap(([name, to]) => [
    `--test-reporter=${name}`,
    `--test-reporter-destination=${to}`,
  ]);
  const { stdout, stderr } = run([...flags, 'a.js'], { cwd });
  assert.deepStrictEqual([stdout.split('\n')[0], stderr], ['.XX', 'a&']);
  assert.match(
    fs.readFileSync(path.join(cwd, 'out.xml'), 'utf8'),
    /<testsuite name="s&lt;" .* tests="2" failures="1".*\n\t\t<testcase name="a&amp;"/,
  );
});

test('snapshots are written, then compared', () => {
  const cwd = project({ 'a.js': "test('s', (t) => t.assert.snapshot({ text: process.argv[2] }));" });
  const awkward = ['`$', '{x}\\'].join('');
  const statuses = [
    ['a.js', awkward],
    ['--test-update-snapshots', 'a.js', awkward],
    ['a.js', awkward],
    ['a.js', 'other'],
  ];
  assert.deepStrictEqual(
    statuses.map((args) => run(args, { cwd }).status),
    [1, 0, 0, 1],
  );
});

test('--test-rerun-failures runs only what has not passed', () => {
  const cwd = project({
    'a.js': "test('a', () => console.error('ran a'));\ntest('b', (t) => t.assert.equal(t.attempt, 1));",
  });
  const attempts = [0, 1].map(() => run(['--test', '--test-rerun-failures=state.json', 'a.js'], { cwd }));
  assert.deepStrictEqual(
    attempts.map(({ status, stdout }) => [status, stdout.includes('ran a')]),
    [
      [1, true],
      [0, false],
    ],
  );
});

test('run() streams the events of files', async () => {
  const cwd = project({ 'a.js': "test('a'); test('b', () => { throw new RangeError('r'); });" });
  const events = await require('node:test')
    .run({ files: [path.join(cwd, 'a.js')] })
    .toArray();
  const failed = events.find(({ type }) => type === 'test:fail').data;
  assert.deepStrictEqual([failed.name, failed.line, failed.details.error.cause instanceof RangeError], ['b', 2, true]);
  assert.strictEqual(events.at(-1).data.counts.passed, 1);
});

test('modules are mocked for require and import, until restored', () => {
  const cwd = project({
    'a.js': `test('m', async (t) => {
      const mocked = t.mock.module('./real.mjs', { namedExports: { value: 2 } });
      t.mock.module('node:os', { namedExports: { EOL: '!' } });
      const seen = [(await import('./real.mjs')).value, require('os').EOL, (await import('os')).EOL];
      mocked.restore();
      t.assert.deepStrictEqual([...seen, (await import('./real.mjs')).value], [2, '!', '!', 1]);
    });`,
  });
  fs.writeFileSync(path.join(cwd, 'real.mjs'), 'export const value = 1;');
  const { stdout, status } = run(['--experimental-test-module-mocks', 'a.js'], { cwd });
  assert.strictEqual(status, 0, stdout);
});

test('the JUnit report escapes the end of a CDATA section, which XML forbids in text', () => {
  const cwd = project({ 'one.js': 'test(() => { throw new Error("a]]>b"); });' });
  const { stdout } = run(['--test-reporter=junit', 'one.js'], { cwd });
  assert.match(stdout, /Error: a\]\]&gt;b/);
});
