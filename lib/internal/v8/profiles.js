// CPU profiles and sampled heap profiles, as the JSON that Chrome's tools open.
'use strict';

const { defineError } = require('internal/errors');
const { validateBoolean, validateInt32, validateInteger, validateNumber, validateObject, validateUint32 } =
  require('internal/validators');

const natives = native('profiler');

const ERR_CPU_PROFILE_TOO_MANY = defineError('ERR_CPU_PROFILE_TOO_MANY', Error, 'There are too many CPU profiles');
const ERR_HEAP_PROFILE_HAVE_BEEN_STARTED = defineError(
  'ERR_HEAP_PROFILE_HAVE_BEEN_STARTED',
  Error,
  'Heap profile has been started',
);

const MAX_INT32 = 2 ** 31 - 1;
/** In the order of V8's bits. */
const HEAP_SWITCHES = ['forceGC', 'includeObjectsCollectedByMajorGC', 'includeObjectsCollectedByMinorGC'];

/**
 * The arguments for the native that starts the profile.
 * @type {(kind: 'cpu' | 'heap', options?: any) => number[]}
 */
function readProfileOptions(kind, options = {}) {
  validateObject(options, 'options');
  if (kind === 'cpu') {
    const { sampleInterval = 0, maxBufferSize = 2 ** 32 - 1 } = options;
    validateNumber(sampleInterval, 'options.sampleInterval', 0, MAX_INT32 / 1000);
    validateUint32(maxBufferSize, 'options.maxBufferSize', true);
    return [Math.floor(sampleInterval * 1000) || 1000, maxBufferSize];
  }
  const { sampleInterval = 512 * 1024, stackDepth = 16 } = options;
  validateInteger(sampleInterval, 'options.sampleInterval', 1);
  validateInt32(stackDepth, 'options.stackDepth', 0);
  let switches = 0;
  for (const [bit, name] of HEAP_SWITCHES.entries()) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
    if (options[name]) switches |= 1 << bit;
  }
  return [sampleInterval, stackDepth, switches];
}

/** @param {any[]} node */
function callFrameOf([, functionName, scriptId, file, line, column]) {
  const url = file.startsWith('/') ? require('internal/url/file').pathToFileURL(file).href : file;
  return { functionName, scriptId: `${scriptId}`, url, lineNumber: line - 1, columnNumber: column - 1 };
}

/** @param {number} profile */
function stopCpuProfile(profile) {
  const [startTime, endTime, described, sampled] = natives.stopCpu(profile);
  const nodes = new Map();
  for (const node of described) {
    const [id, , , , , , hitCount, parent] = node;
    nodes.set(id, { id, callFrame: callFrameOf(node), hitCount, children: [] });
    nodes.get(parent)?.children.push(id);
  }
  const [samples, timeDeltas] = [[], []];
  for (let i = 0; i < sampled.length; i += 2) {
    samples.push(sampled[i]);
    timeDeltas.push(sampled[i + 1] - (sampled[i - 1] ?? startTime));
  }
  return JSON.stringify({ nodes: [...nodes.values()], startTime, endTime, samples, timeDeltas });
}

/**
 * @param {any[]} node
 * @returns {object}
 */
function allocationTree(node) {
  const [id, , , , , , selfSize, children] = node;
  return { callFrame: callFrameOf(node), selfSize, id, children: children.map(allocationTree) };
}

function stopHeapProfile() {
  const [root, sampled] = natives.stopHeap();
  const samples = sampled.map((/** @type {number[]} */ [nodeId, objectSize, objectCount, ordinal]) => {
    return { size: objectSize * objectCount, objectSize, objectCount, nodeId, ordinal };
  });
  return JSON.stringify({ samples, head: allocationTree(root) });
}

/**
 * The handle's stop returns the profile, the first time.
 * @type {(kind: 'cpu' | 'heap', settings: any) => { stop(): string | undefined }}
 */
function startProfile(kind, settings) {
  const id = kind === 'cpu' ? natives.startCpu(...settings) : natives.startHeap(...settings);
  if (id === undefined) throw ERR_CPU_PROFILE_TOO_MANY();
  if (id === false) throw ERR_HEAP_PROFILE_HAVE_BEEN_STARTED();
  let running = true;
  const stop = () => {
    if (!running) return undefined;
    running = false;
    return kind === 'cpu' ? stopCpuProfile(id) : stopHeapProfile();
  };
  return Object.assign({ stop }, { [Symbol.dispose]: () => void stop() });
}

module.exports = {
  readProfileOptions,
  startCpuProfile: (/** @type {object} */ options) => startProfile('cpu', readProfileOptions('cpu', options)),
  startHeapProfile: (/** @type {object} */ options) => startProfile('heap', readProfileOptions('heap', options)),
  startProfile,
};
