// Names for profiles, snapshots and reports, such as Heap.20270104.120000.4321.0.001.heapsnapshot.
'use strict';

const { getOption } = require('internal/options');
const { identity } = require('internal/worker/identity');
const { join } = require('path');

let sequence = 0;

/** @type {(prefix: string, extension: string) => string} */
function diagnosticName(prefix, extension) {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const stamp = local.slice(0, 19).replace(/[-:]/g, '').replace('T', '.');
  return [prefix, stamp, process.pid, identity.threadId, `${++sequence}`.padStart(3, '0'), extension].join('.');
}

/** @type {(name: string, folder?: string) => string} */
const diagnosticPath = (name, folder = getOption('--diagnostic-dir', '')) => join(folder, name);

module.exports = { diagnosticName, diagnosticPath };
