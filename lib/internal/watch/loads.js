// How a watched process tells its watcher which files it loads: their paths go down a pipe, each ended by a zero byte.
'use strict';

const VARIABLE = 'NODUS_WATCH_FD';

/** @type {(args: string[], options: any, onLoad: (path: string) => void) => any} */
function spawnWatched(args, { env, stdio, ...options }, onLoad) {
  const fd = stdio.length;
  const child = require('child_process').spawn(process.execPath, args, {
    ...options,
    env: { ...env, [VARIABLE]: fd },
    stdio: [...stdio, 'pipe'],
  });
  let unfinished = '';
  child.stdio[fd].setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const paths = (unfinished + text).split('\0');
    unfinished = paths.pop();
    for (const path of paths) onLoad(path);
  });
  return child;
}

function reportLoads() {
  const fd = Number(process.env[VARIABLE]);
  delete process.env[VARIABLE];
  require('internal/modules/source').reads.note = (filename) => binding('core').write(fd, `${filename}\0`);
}

module.exports = { reportLoads, spawnWatched };
