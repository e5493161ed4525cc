// Heap snapshots, and the search of the heap for objects.
'use strict';

const { warnExperimental } = require('internal/util/deprecate');

const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateOneOf,
  validateUint32,
} = require('internal/validators');

/** @typedef {{ exposeInternals: boolean, exposeNumericValues: boolean }} SnapshotOptions */

/**
 * @param {any} [options]
 * @returns {SnapshotOptions}
 */
function readSnapshotOptions(options = {}) {
  validateObject(options, 'options');
  const { exposeInternals = false, exposeNumericValues = false } = options;
  validateBoolean(exposeInternals, 'options.exposeInternals');
  validateBoolean(exposeNumericValues, 'options.exposeNumericValues');
  return { exposeInternals, exposeNumericValues };
}

/** @type {(options: SnapshotOptions, write: (chunk: Uint8Array) => unknown) => void} */
function takeSnapshot(options, write) {
  native('profiler').snapshot(options.exposeInternals, options.exposeNumericValues, write);
}

/** @param {SnapshotOptions} options */
function snapshotChunks(options) {
  const chunks = [];
  takeSnapshot(options, (chunk) => chunks.push(chunk));
  return chunks;
}

/** @param {Uint8Array[]} chunks */
function streamOf(chunks) {
  // It makes no promise, since a promise hook may be what asks for the snapshot.
  const stream = new (require('stream').Readable)({ read() {} });
  for (const chunk of chunks) stream.push(chunk);
  stream.push(null);
  return stream;
}

/** @param {object} [options] */
function getHeapSnapshot(options) {
  return streamOf(snapshotChunks(readSnapshotOptions(options)));
}

/** @type {(filename?: any, options?: object) => string} */
function writeHeapSnapshot(filename, options) {
  const fs = require('fs');
  const { diagnosticName, diagnosticPath } = require('internal/v8/file_names');
  const path = filename === undefined ? diagnosticPath(diagnosticName('Heap', 'heapsnapshot')) : filename;
  const checked = readSnapshotOptions(options);
  const fd = fs.openSync(path, 'w', 0o600);
  try {
    takeSnapshot(checked, (chunk) => fs.writeFileSync(fd, chunk));
  } finally {
    fs.closeSync(fd);
  }
  return path.href ? require('internal/url/file').fileURLToPath(path) : `${path}`;
}

/** @param {number} limit how many to write at most */
function setHeapSnapshotNearHeapLimit(limit) {
  validateUint32(limit, 'limit', true);
  // No JavaScript runs while the heap is full, so the shim writes the files: what it may do is settled now.
  binding('core').requireWholeProcess('heap snapshots near the heap limit');
  const folder = require('path').resolve(require('internal/v8/file_names').diagnosticPath('.'));
  binding('core').requireGrant('FileSystemWrite', folder);
  native('profiler').snapshotNearLimit(limit, folder, require('internal/worker/identity').identity.threadId);
}

/** @type {(type: Function, options?: { format?: string }) => number | string[]} */
function queryObjects(type, options = {}) {
  validateFunction(type, 'constructor');
  validateObject(options, 'options');
  const { format = 'count' } = options;
  validateOneOf(format, 'options.format', ['count', 'summary']);
  warnExperimental('v8.queryObjects()');
  const objects = native('heap').inheritors(type.prototype);
  if (format === 'count') return objects.length;
  return objects.map((/** @type {object} */ object) => require('internal/util/inspect').inspect(object, { depth: 0 }));
}

module.exports = {
  getHeapSnapshot,
  queryObjects,
  readSnapshotOptions,
  setHeapSnapshotNearHeapLimit,
  snapshotChunks,
  streamOf,
  writeHeapSnapshot,
};
