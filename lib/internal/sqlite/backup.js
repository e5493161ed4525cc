// sqlite.backup. Its steps run on the loop, one a turn, since a connection belongs to one thread.
'use strict';

const { setImmediate, setTimeout } = require('timers/promises');
const { dispose } = require('internal/resources');
const { expect, option, toLocation } = require('internal/sqlite/arguments');
const { idOf } = require('internal/sqlite/database');

const ops = binding('sqlite');

const BUSY_PAUSE_MS = 5;

/** @type {(database: object, location: string | Uint8Array, plan: any) => Promise<number>} */
async function copyPages(database, location, { source, target, rate, progress }) {
  const id = ops.databaseNewBackup(idOf(database), source, location, target);
  try {
    for (let isBusy = false; ; ) {
      await (isBusy ? setTimeout(BUSY_PAUSE_MS) : setImmediate());
      idOf(database);
      const { totalPages, remainingPages, done, busy } = ops.backupStep(id, rate || -1);
      if (done) return totalPages;
      if (!busy) progress?.({ totalPages, remainingPages });
      isBusy = busy;
    }
  } finally {
    dispose(id);
  }
}

/** @type {(sourceDb: object, path: unknown, options?: object) => Promise<number>} */
function backup(sourceDb, path, options = {}) {
  idOf(expect(sourceDb, 'sourceDb', 'an object'));
  const location = toLocation(path);
  expect(options, 'options', 'an object');
  return copyPages(sourceDb, location, {
    rate: option(options, 'rate', 'an integer', 100),
    source: option(options, 'source', 'a string', 'main'),
    target: option(options, 'target', 'a string', 'main'),
    progress: option(options, 'progress', 'a function'),
  });
}

module.exports = { backup };
