// --test --watch: runs a test file again when it, or anything that it loaded, changes.
'use strict';

const { failure } = require('internal/test_runner/failure');
const { findFiles } = require('internal/test_runner/run_options');
const { ChangeWatcher } = require('internal/watch/changes');
const { resolve } = require('path');

/**
 * Resolves when the run's signal aborts.
 * @param {import('internal/test_runner/root').Root} root
 * @param {Record<string, any>} settings
 * @param {Function} runFiles
 */
async function watchTests(root, settings, runFiles) {
  const { cwd, signal } = settings;
  /** The test files that each loaded file belongs to. @type {Map<string, Set<string>>} */
  const users = new Map();
  /** @type {Set<string>} */
  const known = new Set();
  /** @type {Set<string>} */
  const stale = new Set();
  let wake = () => {};
  const watcher = new ChangeWatcher((paths) => {
    for (const path of paths) for (const file of users.get(path) ?? []) stale.add(file);
    const restarted = root.subtests.all.filter(({ name }) => stale.has(name));
    for (const test of restarted) test.cancel(failure('test was restarted by a change', 'cancelledByParent'));
    wake();
  });
  /** @type {(path: string, file: string) => void} */
  const onLoad = (path, file) => {
    users.set(path, (users.get(path) ?? new Set()).add(file));
    watcher.addFile(path);
  };
  signal?.addEventListener('abort', () => wake());
  // New test files appear here.
  if (settings.files === undefined) watcher.addFolder(cwd, false);
  for (let round = 0; !signal?.aborted; ) {
    const files = findFiles(settings).filter((file) => !known.has(file) || stale.has(file));
    stale.clear();
    if (files.length > 0 || round === 0) {
      if (round++ > 0) root.restart();
      for (const file of files) {
        known.add(file);
        onLoad(resolve(cwd, file), file);
        if (settings.files === undefined) watcher.addFolder(resolve(cwd, file, '..'), false);
      }
      await runFiles(root, settings, files, onLoad);
      root.summarize();
      root.publish('test:watch:drained', {});
    }
    if (stale.size === 0 && !signal?.aborted) {
      const woken = Promise.withResolvers();
      wake = () => woken.resolve(undefined);
      await woken.promise;
    }
  }
  watcher.close();
}

module.exports = { watchTests };
