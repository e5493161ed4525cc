'use strict';

const assert = require('node:assert');
const { registerHooks } = require('node:module');
const { tempDir, test } = require('../support');
const { failure, output } = require('./project');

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
  // biome-ignore lint/style/useNodejsImportProtocol: the bare name goes through the hooks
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

test('module.register runs hooks on a thread that can wait for the main one', () => {
  const files = {
    'hooks.mjs': `
      import { once } from 'node:events';
      import { isMainThread } from 'node:worker_threads';
      let port;
      export const initialize = (data) => { port = data; };
      export const resolve = (specifier, context, next) => next(specifier === 'asked' ? 'data:,asked' : specifier);
      export async function load(url, context, next) {
        if (url !== 'data:,asked') return next(url);
        port.postMessage('');
        const [answer] = await once(port, 'message');
        return { format: 'module', source: 'export default ' + JSON.stringify([answer, isMainThread]), shortCircuit: true };
      }`,
    'main.mjs': `
      import { register } from 'node:module';
      const { port1, port2 } = new MessageChannel();
      port1.once('message', () => port1.postMessage('answer'));
      register('./hooks.mjs', import.meta.url, { data: port2, transferList: [port2] });
      console.log(import.meta.resolve('asked'), ...(await import('asked')).default);`,
  };
  assert.deepStrictEqual(output(files, 'main.mjs'), ['data:,asked answer false']);
});

test('an error in a loader ends the program', () => {
  const files = { 'hooks.mjs': 'export function load() { throw new RangeError("no") }', 'main.mjs': '' };
  assert.match(failure(files, '--loader', './hooks.mjs', 'main.mjs'), /RangeError: no/);
});
