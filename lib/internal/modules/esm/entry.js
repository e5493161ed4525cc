// Runs an entry point through the loader of ES modules, after what --import names.
'use strict';

const { fromModuleSource } = require('internal/modules/esm/formats');
const { evaluate, fetch, importFrom, register, steps } = require('internal/modules/esm/graph');
const { Status } = require('internal/modules/esm/record');
const { cwdURL, urlOfName } = require('internal/modules/resolver');
const { getOption } = require('internal/options');
const { triggerUncaught } = require('internal/tasks/uncaught');

const STATUS_UNSETTLED = 13;

/** @type {import('internal/modules/esm/record').ModuleRecord | undefined} */
let main;

function reportUnsettled() {
  if (getOption('--warnings', true) && main?.status >= Status.linked) {
    const { formatLocation } = require('internal/tasks/fatal_report');
    for (const place of native('module').stalledAwaits(main.handle)) {
      binding('core').write(2, `Warning: Detected unsettled top-level await at ${formatLocation(place)}\n\n\n`);
    }
  }
  return STATUS_UNSETTLED;
}

/** @param {() => unknown} run */
async function runInOrder(run) {
  hooks.unsettledStatus = reportUnsettled;
  try {
    const loaders = getOption('--experimental-loader', []);
    if (loaders.length > 0 && main === undefined) require('internal/modules/hooks/async').registerFromFlag(loaders);
    for (const specifier of getOption('--import', [])) await importFrom(specifier, cwdURL());
    await run();
  } catch (error) {
    triggerUncaught(error, 'unhandledRejection');
  } finally {
    hooks.unsettledStatus = undefined;
  }
}

/** @param {() => unknown} run */
function runAfterImports(run) {
  runInOrder(run);
  // In an ES module, promises go ahead of ticks.
  native('engine').runMicrotasks();
}

/** @param {() => typeof main | Promise<typeof main>} find */
function runModule(find) {
  runAfterImports(async () => {
    const found = find();
    main = found instanceof Promise ? await found : found;
    await evaluate(main);
  });
}

/** @param {string} url absolute, or relative to the working folder */
function runURL(url) {
  const absolute =
    url.startsWith('file:') || /^[a-z][a-z\d+.-]*:/i.test(url) ? url : new (require('url').URL)(url, cwdURL()).href;
  runModule(() => (steps.prefetch ?? fetch)(absolute, undefined, Object.create(null)));
}

/** @param {string} filename */
const runFile = (filename) => runURL(urlOfName(filename));

/** @type {(source: string, filename: string) => void} */
function runSource(source, filename) {
  const url = urlOfName(filename).replace(/%5B(\w+)%5D$/, '[$1]');
  runModule(() =>
    Object.assign(
      register(url, () => fromModuleSource(url, source)),
      { isMain: true },
    ),
  );
}

module.exports = { runAfterImports, runFile, runSource, runURL };
