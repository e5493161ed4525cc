// fs.openAsBlob: a Blob that reads its file on demand, for as long as the file stays as it was.
'use strict';

const { toPath } = require('internal/fs/arguments');
const { runPromised, runSync } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { read } = require('internal/fs/transfer');
const { validateObject, validateString } = require('internal/validators');
const { blobFromSource } = require('internal/web/blob');
const { DOMException } = require('internal/web/dom_exception');

/**
 * Returns undefined if the file has changed.
 * @type {(path: Buffer, original: any, start: number, end: number) => import('internal/fs/jobs').Steps}
 */
function* readRange(path, original, start, end) {
  const fd = yield operations.open(path);
  try {
    const bytes = new Uint8Array(end - start);
    let filled = 0;
    for (let count = 1; count > 0 && filled < bytes.length; filled += count) {
      count = yield read(fd, bytes, filled, undefined, start + filled);
    }
    const { size, mtimeMs } = yield operations.fstat(fd);
    return filled === bytes.length && size === original.size && mtimeMs === original.mtimeMs ? bytes : undefined;
  } finally {
    yield operations.close(fd);
  }
}

/** @type {(file: any, options: any) => object} */
function openAsBlob(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const original = runSync(operations.stat(toPath(file)));
  const path = runSync(operations.realpathNative(file, 'buffer'));
  /** @type {(start: number, end: number) => Promise<Uint8Array>} */
  async function readUnchanged(start, end) {
    const bytes = await runPromised(readRange, path, original, start, end).catch(() => undefined);
    if (bytes === undefined) throw new DOMException('The blob could not be read', 'NotReadableError');
    return bytes;
  }
  return blobFromSource(original.size, readUnchanged, type);
}

module.exports = { openAsBlob };
