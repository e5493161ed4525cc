// node:perf_hooks. Each part loads on first use.
'use strict';

const { defineLazyExports } = require('internal/lazy');

const parts = {
  performance: ['Performance', 'performance'],
  entries: ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'],
  observer: ['PerformanceObserver', 'PerformanceObserverEntryList'],
  resource_timing: ['PerformanceResourceTiming'],
  node_timing: ['eventLoopUtilization'],
  timerify: ['timerify'],
  histogram: ['createHistogram', 'createSlidingWindowHistogram', 'importHistogram'],
  loop_delay: ['monitorEventLoopDelay'],
};
for (const [file, names] of Object.entries(parts)) defineLazyExports(exports, `internal/perf/${file}`, names);

Object.defineProperty(exports, 'constants', {
  enumerable: true,
  value: {
    NODE_PERFORMANCE_GC_MAJOR: 4,
    NODE_PERFORMANCE_GC_MINOR: 1,
    NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
    NODE_PERFORMANCE_GC_INCREMENTAL: 8,
    NODE_PERFORMANCE_GC_WEAKCB: 16,
    NODE_PERFORMANCE_GC_FLAGS_NO: 0,
    NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
    NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
    NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
    NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
    NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
    NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
  },
});
