// How much time and memory the process uses.
'use strict';

const { ERR_INVALID_ARG_VALUE_RANGE } = require('internal/errors');
const { validateNumber, validateObject } = require('internal/validators');

/** @typedef {{ user: number, system: number }} CpuUsage */

const ops = binding('process');

// In the order of getrusage.
const RESOURCE_FIELDS = [
  'userCPUTime',
  'systemCPUTime',
  'maxRSS',
  'sharedMemorySize',
  'unsharedDataSize',
  'unsharedStackSize',
  'minorPageFault',
  'majorPageFault',
  'swappedOut',
  'fsRead',
  'fsWrite',
  'ipcSent',
  'ipcReceived',
  'signalsCount',
  'voluntaryContextSwitches',
  'involuntaryContextSwitches',
];

/** @type {(threadOnly: boolean, previous?: CpuUsage) => CpuUsage} */
function cpuTimeSince(threadOnly, previous) {
  const [user, system] = ops.resourceUsage(threadOnly);
  const usage = { user, system };
  if (!previous) return usage;
  validateObject(previous, 'prevValue');
  for (const field of Object.keys(usage)) {
    const earlier = previous[field];
    validateNumber(earlier, `prevValue.${field}`);
    if (!(earlier >= 0 && earlier <= Number.MAX_SAFE_INTEGER)) {
      throw ERR_INVALID_ARG_VALUE_RANGE(`prevValue.${field}`, earlier);
    }
    usage[field] -= earlier;
  }
  return usage;
}

function resourceUsage() {
  const values = ops.resourceUsage(false);
  return Object.fromEntries(RESOURCE_FIELDS.map((field, i) => [field, values[i]]));
}

function memoryUsage() {
  const [heapTotal, heapUsed, external, , arrayBuffers] = native('process').heapUsage();
  return { rss: ops.residentMemory(), heapTotal, heapUsed, external, arrayBuffers };
}

module.exports = {
  availableMemory: () => ops.availableMemory(),
  constrainedMemory: () => ops.constrainedMemory(),
  cpuUsage: (/** @type {CpuUsage} */ previous) => cpuTimeSince(false, previous),
  memoryUsage,
  resourceUsage,
  threadCpuUsage: (/** @type {CpuUsage} */ previous) => cpuTimeSince(true, previous),
};
