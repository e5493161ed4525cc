// What a diagnostic report says. Packages read its header to tell glibc from musl.
'use strict';

const { inspect } = require('internal/util/inspect');
const os = require('os');

const REPORT_VERSION = 5;

/** @param {any} settings */
function header(settings) {
  const now = new Date();
  const [glibcVersionRuntime, glibcVersionCompiler] = native('process').libcVersions();
  const describeInterface = ([name, addresses]) =>
    addresses.map((/** @type {any} */ { cidr: _, ...address }) => ({ name, ...address }));
  return {
    dumpEventTime: now.toISOString().replace(/\.\d+/, ''),
    dumpEventTimeStamp: `${now.getTime()}`,
    processId: process.pid,
    threadId: require('worker_threads').threadId,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    glibcVersionRuntime,
    glibcVersionCompiler,
    wordSize: 64,
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    release: { ...process.release },
    osName: os.type(),
    osRelease: os.release(),
    osVersion: os.version(),
    osMachine: os.machine(),
    cpus: os.cpus().map((/** @type {any} */ { model, speed, times }) => ({ model, speed, ...times })),
    ...(!settings.excludeNetwork && {
      networkInterfaces: Object.entries(os.networkInterfaces()).flatMap(describeInterface),
    }),
    host: os.hostname(),
  };
}

/** @param {any} error */
function javascriptStack(error) {
  if (error === undefined) return { message: 'No stack.', stack: ['Unavailable.'], errorProperties: {} };
  const [message, ...frames] = (typeof error?.stack === 'string' ? error.stack : inspect(error)).split('\n');
  const properties = typeof error === 'object' && error !== null ? Object.entries(error) : [];
  const show = (/** @type {unknown} */ value) => (typeof value === 'string' ? value : inspect(value));
  return {
    message,
    stack: frames.map((/** @type {string} */ frame) => frame.trim()),
    errorProperties: Object.fromEntries(properties.map(([name, value]) => [name, show(value)])),
  };
}

function javascriptHeap() {
  const v8 = require('v8');
  const heap = v8.getHeapStatistics();
  const describeSpace = (/** @type {any} */ space) => [
    space.space_name,
    {
      memorySize: space.space_size,
      committedMemory: space.physical_space_size,
      capacity: space.space_used_size + space.space_available_size,
      used: space.space_used_size,
      available: space.space_available_size,
    },
  ];
  return {
    totalMemory: heap.total_heap_size,
    executableMemory: heap.total_heap_size_executable,
    totalCommittedMemory: heap.total_physical_size,
    availableMemory: heap.total_available_size,
    totalGlobalHandlesMemory: heap.total_global_handles_size,
    usedGlobalHandlesMemory: heap.used_global_handles_size,
    usedMemory: heap.used_heap_size,
    memoryLimit: heap.heap_size_limit,
    mallocedMemory: heap.malloced_memory,
    externalMemory: heap.external_memory,
    peakMallocedMemory: heap.peak_malloced_memory,
    nativeContextCount: heap.number_of_native_contexts,
    detachedContextCount: heap.number_of_detached_contexts,
    doesZapGarbage: heap.does_zap_garbage,
    heapSpaces: Object.fromEntries(v8.getHeapSpaceStatistics().map(describeSpace)),
  };
}

function resourceUsage() {
  const usage = process.resourceUsage();
  const [user, kernel] = [usage.userCPUTime / 1e6, usage.systemCPUTime / 1e6];
  const percent = (/** @type {number} */ seconds) => (100 * seconds) / process.uptime();
  return {
    free_memory: os.freemem(),
    total_memory: os.totalmem(),
    rss: process.memoryUsage.rss(),
    available_memory: process.availableMemory(),
    userCpuSeconds: user,
    kernelCpuSeconds: kernel,
    cpuConsumptionPercent: percent(user + kernel),
    userCpuConsumptionPercent: percent(user),
    kernelCpuConsumptionPercent: percent(kernel),
    maxRss: usage.maxRSS * 1024,
    pageFaults: { IORequired: usage.majorPageFault, IONotRequired: usage.minorPageFault },
    fsActivity: { reads: usage.fsRead, writes: usage.fsWrite },
  };
}

/** @type {(occasion: object, error: unknown, settings: any) => object} */
function gatherReport(occasion, error, settings) {
  return {
    header: { reportVersion: REPORT_VERSION, ...occasion, ...header(settings) },
    javascriptStack: javascriptStack(error),
    javascriptHeap: javascriptHeap(),
    nativeStack: [],
    resourceUsage: resourceUsage(),
    libuv: process
      .getActiveResourcesInfo()
      .map((/** @type {string} */ type) => ({ type, is_active: true, is_referenced: true })),
    workers: [],
    ...(!settings.excludeEnv && { environmentVariables: { ...process.env } }),
    userLimits: binding('process').userLimits(),
    sharedObjects: native('process').sharedObjects(),
  };
}

module.exports = { gatherReport };
