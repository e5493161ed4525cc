// node:v8.
'use strict';

const { defineError, unsupported } = require('internal/errors');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { validateString } = require('internal/validators');

const natives = native('heap');

const ERR_NOT_BUILDING_SNAPSHOT = defineError(
  'ERR_NOT_BUILDING_SNAPSHOT',
  Error,
  'Operation cannot be invoked when not building startup snapshot',
);

/** @param {string} flags */
function setFlagsFromString(flags) {
  validateString(flags, 'flags');
  binding('core').requireWholeProcess('v8.setFlagsFromString');
  natives.setFlags(flags);
}

/** @param {string} content */
function isStringOneByteRepresentation(content) {
  validateString(content, 'content');
  return natives.isOneByte(content);
}

function notBuildingSnapshot() {
  throw ERR_NOT_BUILDING_SNAPSHOT();
}

module.exports = {
  cachedDataVersionTag: () => native('script').cacheVersionTag(),
  getCppHeapStatistics: unsupported('v8.getCppHeapStatistics'),
  isStringOneByteRepresentation,
  setFlagsFromString,
  setHeapProfileNearHeapLimit: unsupported('profiles near the heap limit'),
  startupSnapshot: {
    addDeserializeCallback: notBuildingSnapshot,
    addSerializeCallback: notBuildingSnapshot,
    setDeserializeMainFunction: notBuildingSnapshot,
    isBuildingSnapshot: () => false,
  },
  stopCoverage: unsupported('V8 coverage'),
  takeCoverage: unsupported('V8 coverage'),
};

for (const [id, names] of Object.entries({
  'internal/v8/statistics': ['getHeapStatistics', 'getHeapSpaceStatistics', 'getHeapCodeStatistics', 'GCProfiler'],
  'internal/v8/heap_snapshot': ['getHeapSnapshot', 'writeHeapSnapshot', 'queryObjects', 'setHeapSnapshotNearHeapLimit'],
  'internal/v8/profiles': ['startCpuProfile', 'startHeapProfile'],
  'internal/v8/serializer': ['Serializer', 'DefaultSerializer', 'serialize'],
  'internal/v8/deserializer': ['Deserializer', 'DefaultDeserializer', 'deserialize'],
})) {
  defineLazyExports(module.exports, id, names);
}
defineLazy(module.exports, 'promiseHooks', () => require('internal/async_hooks/promise_hooks'));
