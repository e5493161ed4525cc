'use strict';

const assert = require('node:assert');
const { registerHooks } = require('node:module');
const { tempDir, test } = require('../support');

test('hooks supply modules to require and import until they are deregistered', async () => {
  const hooks = registerHooks({
    resolve: (specifier, context, next) =>
      specifier.startsWith('made-') ? { url: `made:${specifier}`, shortCircuit: true } : next(specifier, context),
    load(url, context, next) {
      if (url === 'made:made-a') return { format: 'commonjs', source: 'exports.is = "a"', shortCircuit: true };
      return url === 'made:made-b'
        ? { format: 'module', source: Buffer.from('export const is = "b"'), shortCircuit: true }
        : next(url, context);
    },
  });
  assert.deepStrictEqual(
    [require('made-a').is, (await import('made-a')).is, (await import('made-b')).is],
    ['a', 'a', 'b'],
  );
  assert.strictEqual(require('assert'), assert);
  hooks.deregister();
  assert.throws(() => require('made-c'), { code: 'MODULE_NOT_FOUND' });
});

test("the newest hook runs first and sees the older one's result", async () => {
  const dir = tempDir({ 'a.js': 'module.exports = "x"', 'b.mjs': 'export default "x"' });
  const append = (letter) =>
    registerHooks({
      load(url, context, next) {
        const loaded = next(url, context);
        return { ...loaded, source: `${loaded.source} + "${letter}"` };
      },
    });
  const both = [append('1'), append('2')];
  assert.deepStrictEqual([require(`${dir}/a.js`), (await import(`${dir}/b.mjs`)).default], ['x12', 'x12']);
  for (const hooks of both) hooks.deregister();
});

test('a hook must continue the chain or say that it will not', () => {
  const hooks = registerHooks({ resolve: () => ({ url: 'node:fs' }) });
  assert.throws(() => require('anything'), { code: 'ERR_INVALID_RETURN_PROPERTY_VALUE' });
  hooks.deregister();
});
