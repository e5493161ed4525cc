// The thread that runs the hooks of module.register, and answers the thread that waits for them.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { ERR_INVALID_RETURN_PROPERTY_VALUE, ERR_LOADER_CHAIN_INCOMPLETE } = require('internal/modules/errors');
const { importFrom, steps } = require('internal/modules/esm/graph');
const { parseURL } = require('internal/modules/esm/resolve');
const { checkLoaded, checkResolved, runChain } = require('internal/modules/hooks/chain');
const { loadByDefault, resolveByDefault } = require('internal/modules/hooks/import');
const { prefetcher } = require('internal/modules/hooks/prefetch');
const { setFatalReporter } = require('internal/tasks/uncaught');
const { validateObject, validateString } = require('internal/validators');
const { describeThrown } = require('internal/worker/thrown');

/** @typedef {import('internal/modules/hooks/chain').Style} Style */

/** @type {Record<'resolve' | 'load', import('internal/modules/hooks/chain').Link[]>} */
const chains = { resolve: [], load: [] };

/** @type {(nextName: string, subjectName: string) => Style} */
function styleFor(nextName, subjectName) {
  return {
    settle: async (result, check) => check(await result),
    incomplete: ERR_LOADER_CHAIN_INCOMPLETE,
    wrapNext: (step, label) =>
      ({
        /** @type {import('internal/modules/hooks/chain').Step} */
        async [nextName](subject, context) {
          validateString(subject, `${label} ${subjectName}`);
          if (subjectName === 'url' && parseURL(subject) === null) {
            throw ERR_INVALID_ARG_VALUE(`${label} url`, subject, 'should be a URL string');
          }
          if (context !== undefined) validateObject(context, `${label} context`);
          return step(subject, context);
        },
      })[nextName],
  };
}

const RESOLVING = styleFor('nextResolve', 'specifier');
const LOADING = styleFor('nextLoad', 'url');

/** @type {(specifier: string, context: object) => Promise<any>} */
async function resolve(specifier, context) {
  const label = chains.resolve.at(-1)?.label;
  const result = await runChain(chains.resolve, resolveByDefault, specifier, context, RESOLVING);
  checkResolved(result, label);
  const { url, format, importAttributes } = result;
  if (parseURL(url) === null) throw ERR_INVALID_RETURN_PROPERTY_VALUE('a URL string', label, 'url', url);
  return { url, format, importAttributes };
}

/**
 * Without a source, CommonJS is left to require's own loader.
 * @type {import('internal/modules/hooks/chain').Step}
 */
function loadAllButCommonJS(url, context) {
  const loaded = loadByDefault(url, context);
  return loaded.format === 'commonjs' && url.startsWith('file:') ? { ...loaded, source: null } : loaded;
}

/** @type {(url: string, context: object) => Promise<any>} */
async function load(url, context) {
  const result = await runChain(chains.load, loadAllButCommonJS, url, context, LOADING);
  checkLoaded(result, chains.load.at(-1)?.label);
  return { format: result.format, source: result.source, responseURL: result.responseURL };
}

/** @type {(specifier: string, parentURL: string, data?: unknown) => Promise<void>} */
async function register(specifier, parentURL, data) {
  const namespace = await importFrom(specifier, parentURL);
  for (const [kind, nextName] of [
    ['resolve', 'nextResolve'],
    ['load', 'nextLoad'],
  ]) {
    const link = { hook: namespace[kind], label: `${specifier} '${kind}' hook's ${nextName}()` };
    if (link.hook) chains[kind] = [...chains[kind], link];
  }
  const { initialize } = namespace;
  await initialize?.(data);
}

/** @param {{ port: any, replies: Int32Array }} channel */
function start({ port, replies }) {
  require('internal/worker/identity').identity.workerData = null;
  /** @type {(outcome: string, value?: unknown, id?: number) => void} */
  function reply(outcome, value, id) {
    port.postMessage([outcome, value, id]);
    Atomics.add(replies, 0, 1);
    Atomics.notify(replies, 0);
  }
  /** @type {Record<string, (...args: any[]) => Promise<unknown>>} */
  const methods = { load, register, resolve };
  /** @type {unknown} */
  let registering;
  require('internal/modules/hooks/async').registrar.add = (args) => {
    registering = Promise.resolve(registering).then(() => register(...args));
  };
  Object.assign(steps, { areCustomized: true, prefetch: prefetcher({ load, resolve }) });
  /** @type {Set<number>} */
  const unanswered = new Set();
  port.on('message', async (/** @type {[string, unknown[], number]} */ [method, args, id]) => {
    unanswered.add(id);
    // So that a hook which waits for nothing lets the loop end.
    port.unref();
    try {
      const result = await methods[method](...args);
      await registering;
      reply('returned', result, id);
    } catch (error) {
      reply('threw', describeThrown(error), id);
    }
    unanswered.delete(id);
    if (unanswered.size === 0) port.ref();
  });
  setFatalReporter((error) => reply('died', describeThrown(error)), true);
  if (require('internal/options').getOption('--permission')) require('internal/permission');
  process.on('beforeExit', () => {
    port.ref();
    for (const id of unanswered) reply('stalled', undefined, id);
  });
  process.on('exit', (/** @type {number} */ code) => reply('exited', code));
  require('internal/modules/main').preload();
}

module.exports = { start };
