// --why-alive.
'use strict';

const { AsyncHook } = require('internal/async_hooks/hook');

/** The requests that keep the loop alive until they finish. Handles say so themselves. */
const REQUEST = /REQ(?:WRAP|CALLBACK|PROMISE)$|^(?!HTTP).*REQUEST$|^QUERYWRAP$|^ZLIB$/;

const NAMES = {
  FSEVENTWRAP: 'file watcher',
  FSREQCALLBACK: 'file operation',
  FSREQPROMISE: 'file operation',
  GETADDRINFOREQWRAP: 'name lookup',
  MESSAGEPORT: 'MessagePort',
  PIPESERVERWRAP: 'Unix socket server',
  PIPEWRAP: 'pipe',
  PROCESSWRAP: 'child process',
  QUERYWRAP: 'DNS query',
  STATWATCHER: 'file poller',
  TCPSERVERWRAP: 'TCP server',
  TCPWRAP: 'TCP socket',
  TTYWRAP: 'terminal',
  UDPWRAP: 'UDP socket',
  WORKER: 'Worker',
};

/** @type {Map<number, { type: string, place: string, resource: any }>} */
const open = new Map();

function report() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { type, place, resource } of open.values()) {
    const isIdleStream = resource.reading === false && !type.includes('SERVER');
    if (resource.hasRef !== undefined && (!resource.hasRef() || isIdleStream)) continue;
    const line = `${NAMES[type] ?? type}${place && ` made at ${place}`}`;
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const lines = [...counts].map(([line, count]) => `  ${line}${count > 1 ? ` (${count} of them)` : ''}\n`);
  const heading = lines.length > 0 ? 'The process is kept alive by:' : 'Nothing that the program made keeps it alive.';
  binding('core').write(2, `${heading}\n${lines.join('')}`);
}

/** @param {(type: string, resource: object) => { place: string }} noteOrigin */
function start(noteOrigin) {
  new AsyncHook({
    trackPromises: false,
    /** @type {(id: number, type: string, trigger: number, resource: any) => void} */
    init(id, type, _trigger, resource) {
      const { place } = noteOrigin(type, resource);
      if (typeof resource.hasRef === 'function' || REQUEST.test(type)) open.set(id, { type, place, resource });
    },
    destroy: (/** @type {number} */ id) => open.delete(id),
  }).enable();
  binding('loopwatch').reportOnInterrupt(report);
  // The program catches the signal itself.
  hooks.onSignal = (/** @type {string} */ name) => name === 'SIGINT' && report();
}

module.exports = { start };
