'use strict';

const assert = require('node:assert');
const vm = require('node:vm');
const { run, test } = require('../support');

if (vm.SourceTextModule === undefined) {
  const { status, stderr } = run(['--experimental-vm-modules', '--expose-gc', __filename]);
  assert.strictEqual(status, 0, stderr);
} else {
  test('modules link in a cycle and run in their context', async () => {
    const context = vm.createContext({ base: 40 });
    const modules = {
      a: new vm.SourceTextModule('import { b } from "b"; export const a = base + b;', { context }),
      b: new vm.SourceTextModule('import "a"; export { two as b } from "c";', { context }),
      c: new vm.SyntheticModule(['two'], () => modules.c.setExport('two', 2), { context }),
    };
    await modules.a.link((specifier) => modules[specifier]);
    await modules.a.evaluate();
    assert.deepStrictEqual([modules.a.namespace.a, modules.b.status], [42, 'evaluated']);
  });

  test('a module that throws keeps its error', async () => {
    const module = new vm.SourceTextModule('throw 7');
    module.linkRequests([]);
    module.instantiate();
    await assert.rejects(module.evaluate(), (error) => error === 7);
    assert.deepStrictEqual([module.status, module.error], ['errored', 7]);
  });

  test('import() and import.meta work after the module object is dropped', async () => {
    const later = await (async () => {
      const module = new vm.SourceTextModule('export default () => import(import.meta.name)', {
        initializeImportMeta: (meta) => Object.assign(meta, { name: 'node:path' }),
        importModuleDynamically: (specifier) => import(specifier),
      });
      await module.link(assert.fail);
      await module.evaluate();
      return module.namespace.default;
    })();
    await new Promise(setImmediate);
    globalThis.gc();
    assert.strictEqual((await later()).sep, '/');
  });

  test('a context formats stacks as the main one does', () => {
    const { prepareStackTrace } = Error;
    Error.prepareStackTrace = () => 'formatted';
    const stack = vm.runInNewContext('new Error().stack');
    Error.prepareStackTrace = prepareStackTrace;
    assert.strictEqual(stack, 'formatted');
  });

  test('a script can import only through its callback', async () => {
    await assert.rejects(vm.runInNewContext('import("fs")'), { code: 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING' });
    const options = { importModuleDynamically: () => 1 };
    await assert.rejects(vm.runInThisContext('import("fs")', options), { code: 'ERR_VM_MODULE_NOT_MODULE' });
  });
}
