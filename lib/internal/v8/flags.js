// --cpu-prof, --heap-prof and the --heapsnapshot flags.
'use strict';

const fs = require('fs');
const { getOption } = require('internal/options');
const { atExit } = require('internal/process/exit');
const { diagnosticName, diagnosticPath } = require('internal/v8/file_names');
const profiles = require('internal/v8/profiles');
const { dirname, resolve } = require('path');

/**
 * Profiles the whole run, and writes the file as the program ends.
 * @param {string} flag
 * @param {string} defaultName
 * @param {(interval: number | undefined) => { stop(): string | undefined }} begin
 */
function profileRun(flag, defaultName, begin) {
  const name = getOption(`${flag}-name`, defaultName).replaceAll(/\$\{pid\}/g, process.pid);
  const path = resolve(diagnosticPath(name, getOption(`${flag}-dir`)));
  const profile = begin(Number(getOption(`${flag}-interval`)) || undefined);
  atExit(() => {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, profile.stop());
  });
}

function start() {
  if (getOption('--cpu-prof')) {
    profileRun('--cpu-prof', diagnosticName('CPU', 'cpuprofile'), (microseconds = 1000) =>
      profiles.startCpuProfile({ sampleInterval: microseconds / 1000 }),
    );
  }
  if (getOption('--heap-prof')) {
    profileRun('--heap-prof', diagnosticName('Heap', 'heapprofile'), (sampleInterval) =>
      profiles.startHeapProfile({ sampleInterval, stackDepth: 128 }),
    );
  }
  const snapshots = Number(getOption('--heapsnapshot-near-heap-limit'));
  if (snapshots > 0) require('internal/v8/heap_snapshot').setHeapSnapshotNearHeapLimit(snapshots);
  const signal = getOption('--heapsnapshot-signal');
  if (signal) process.on(signal, () => require('internal/v8/heap_snapshot').writeHeapSnapshot());
}

module.exports = { start };
