// The steps of import as hooks see them. Synchronous hooks come first, then asynchronous ones, then the loader's own.
'use strict';

const { ERR_INVALID_RETURN_PROPERTY_VALUE } = require('internal/modules/errors');
const { steps } = require('internal/modules/esm/graph');
const { formatOfURL, loadURL } = require('internal/modules/esm/load');
const { resolveURL } = require('internal/modules/esm/resolve');
const { checkConditions, checkLoaded, checkResolved, runChain } = require('internal/modules/hooks/chain');
const { conditionsFor } = require('internal/modules/resolver');
const { compileUnlessModule, textOf } = require('internal/modules/source');

/** @typedef {import('internal/modules/hooks/chain').Step} Step */

/** @type {Record<'resolve' | 'load', import('internal/modules/hooks/chain').Link[]>} */
const chains = { resolve: [], load: [] };

/** @type {import('internal/modules/hooks/chain').Style} */
const AT_ONCE = {
  settle: (result, check) => check(result),
  incomplete: (label, result) => ERR_INVALID_RETURN_PROPERTY_VALUE('true', label, 'shortCircuit', result.shortCircuit),
};

/** @type {Step} */
function resolveByDefault(specifier, { parentURL, conditions }) {
  checkConditions(conditions);
  const url = resolveURL(`${specifier}`, parentURL ?? undefined, conditions);
  const format = url.startsWith('file:') ? formatOfURL(url) : undefined;
  return { __proto__: null, url, format: format === 'javascript' || format === 'typescript' ? null : format };
}

/** @type {(source: any, url: string) => string} */
const detectFormat = (source, url) => (compileUnlessModule(textOf(source), url, true) ? 'commonjs' : 'module');

/** @type {Step} */
function loadByDefault(url, context) {
  let { format, source } = loadURL(url, context.format, context.importAttributes ?? {});
  if (format === 'javascript') {
    format = detectFormat(source, url);
  } else if (format === 'typescript') {
    const plain = require('internal/modules/typescript').transpileModule(textOf(source), url, format);
    format = `${detectFormat(plain.source, url)}-typescript`;
  }
  if (typeof source === 'string') source = require('buffer').Buffer.from(source);
  return { __proto__: null, format, responseURL: url, source };
}

/** What follows the synchronous hooks. module.register replaces these. */
const inner = { resolve: resolveByDefault, load: loadByDefault };

/** @type {(kind: 'resolve' | 'load', last: Step, subject: string, context: object) => any} */
function runHooks(kind, last, subject, context) {
  const result = runChain(chains[kind], last, subject, context, AT_ONCE);
  if (chains[kind].length > 0) (kind === 'resolve' ? checkResolved : checkLoaded)(result, kind);
  return result;
}

/** @type {(parentURL: string | undefined, importAttributes: object) => object} */
const resolveContext = (parentURL, importAttributes) => ({
  conditions: conditionsFor('import'),
  importAttributes,
  parentURL,
});

/** @type {(format: string | null | undefined, importAttributes: object) => object} */
const loadContext = (format, importAttributes) => ({ format, importAttributes });

function customizeImports() {
  steps.areCustomized = true;
  steps.resolve = (specifier, parentURL, attributes) =>
    runHooks('resolve', inner.resolve, specifier, resolveContext(parentURL, attributes));
  steps.load = (url, format, importAttributes) =>
    runHooks('load', inner.load, url, {
      ...loadContext(format, importAttributes),
      conditions: conditionsFor('import'),
    });
}

module.exports = {
  chains,
  customizeImports,
  inner,
  loadByDefault,
  loadContext,
  resolveByDefault,
  resolveContext,
  runHooks,
};
