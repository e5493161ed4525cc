// A WebAssembly module as an ES module: a few generated lines import for it, instantiate it and name its exports.
'use strict';

const { warnExperimental } = require('internal/util/deprecate');
const { ModuleRecord } = require('internal/modules/esm/record');

const RESERVED = /^wasm(-js)?:/;

/** @type {WeakMap<object, Record<string, unknown>>} */
const rawExports = new WeakMap();

/** @type {(what: string, name: string, url: string) => Error} */
const reserved = (what, name, url) => new WebAssembly.LinkError(`Invalid Wasm ${what} "${name}" in ${url}`);

/** @param {any} value */
function unwrapGlobal(value) {
  try {
    return value instanceof WebAssembly.Global ? value.value : value;
  } catch {
    // A vector has no value in JavaScript.
    return undefined;
  }
}

/** @type {(specifiers: string[], names: string[]) => string} */
function wrapperSource(specifiers, names) {
  return [
    ...specifiers.map((specifier, i) => `import * as m${i} from ${JSON.stringify(specifier)};`),
    `const values = import.meta.instantiate([${specifiers.map((_, i) => `m${i}`)}]);`,
    ...names.map((name, i) => `const e${i} = values[${i}]; export { e${i} as ${JSON.stringify(name)} };`),
  ].join('\n');
}

/** @type {(url: string, bytes: Uint8Array) => ModuleRecord} */
function fromWasm(url, bytes) {
  let compiled;
  try {
    compiled = new WebAssembly.Module(bytes, {
      builtins: ['js-string'],
      importedStringConstants: 'wasm:js/string-constants',
    });
  } catch (error) {
    require('internal/modules/errors').rewordError(error, `${url}: ${error.message}`);
    throw error;
  }
  /** @type {{ module: string, name: string }[]} */
  const imports = WebAssembly.Module.imports(compiled);
  /** @type {string[]} */
  const names = WebAssembly.Module.exports(compiled).map((/** @type {{ name: string }} */ { name }) => name);
  for (const { module, name } of imports) {
    if (module.startsWith('wasm-js:')) throw reserved('import', module, url);
    if (RESERVED.test(name)) throw reserved('import name', name, url);
  }
  for (const name of names) if (RESERVED.test(name)) throw reserved('export name', name, url);
  const specifiers = [...new Set(imports.map(({ module }) => module))];
  const [handle] = native('module').compile(
    wrapperSource(specifiers, names),
    url,
    0,
    0,
    undefined,
    undefined,
    undefined,
  );
  const record = new ModuleRecord(url, handle);
  record.sourceObject = compiled;
  record.initializeMeta = (meta) => {
    meta.instantiate = (/** @type {object[]} */ namespaces) => {
      warnExperimental('Importing WebAssembly module instances');
      // Between two WebAssembly modules, a global stays shared.
      const given = specifiers.map((specifier, i) => [specifier, rawExports.get(namespaces[i]) ?? namespaces[i]]);
      const { exports } = new WebAssembly.Instance(compiled, Object.fromEntries(given));
      rawExports.set(record.namespace, exports);
      return names.map((name) => unwrapGlobal(exports[name]));
    };
  };
  return record;
}

module.exports = { fromWasm };
