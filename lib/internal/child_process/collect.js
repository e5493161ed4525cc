// Gathers a child's output for the callback of exec and execFile.
'use strict';

const { Buffer } = require('buffer');
const { kBarePipes } = require('internal/child_process/bare_pipes');
const { ERR_CHILD_PROCESS_STDIO_MAXBUFFER } = require('internal/child_process/errors');
const { errnoName } = require('internal/errors/errno');
const { clearTimeout, setTimeout } = require('timers');

/**
 * Keeps up to `limit` bytes of a stream, and returns a function that joins them.
 * @param {any} stream
 * @param {string | null} encoding
 * @param {number} limit
 * @param {() => void} onOverflow
 * @returns {() => string | Buffer}
 */
function gather(stream, encoding, limit, onOverflow) {
  const chunks = [];
  let room = limit;
  if (encoding) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {string | Buffer} */ chunk) => {
    const size = typeof chunk === 'string' ? Buffer.byteLength(chunk, stream.readableEncoding) : chunk.length;
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) onOverflow();
  });
  return () => (encoding || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/**
 * @param {any} child
 * @param {string} cmd the command, for errors
 * @param {any} options
 * @param {Function | undefined} callback
 */
function collect(child, cmd, options, callback) {
  const { encoding: named = 'encoding' in options ? null : 'utf8', maxBuffer, timeout, killSignal } = options;
  const encoding = Buffer.isEncoding(named) ? named : null;
  /** @type {CodedError | undefined} */
  let failure;
  let stopped = false;
  let pending = callback;

  const dropOutput = () => {
    child.stdout?.destroy();
    child.stderr?.destroy();
  };
  const stop = () => {
    stopped = true;
    dropOutput();
    child.kill(killSignal ?? undefined);
  };
  const bare = child[kBarePipes];
  const limit = maxBuffer ?? Number.POSITIVE_INFINITY;
  /** @type {(() => string | Buffer)[]} */
  let joiners = bare?.outputs.map(
    ({ chunks }) =>
      () =>
        encoding ? Buffer.concat(chunks).toString(encoding) : Buffer.concat(chunks),
  );
  const gatherStreams = () => {
    joiners = ['stdout', 'stderr'].map((name) =>
      gather(child[name], encoding, limit, () => {
        failure ??= ERR_CHILD_PROCESS_STDIO_MAXBUFFER(name);
        stop();
      }),
    );
  };
  if (bare === undefined) gatherStreams();
  else Object.assign(bare, { limit, onStreams: gatherStreams });
  const timer = timeout > 0 ? setTimeout(stop, timeout) : undefined;

  /** @type {(code?: number | null, signal?: string | null) => void} */
  const finish = (code, signal) => {
    clearTimeout(timer);
    const report = pending;
    pending = undefined;
    if (report === undefined) return;
    const stderr = joiners[1]();
    if (failure === undefined && code !== 0) {
      const details = { code: code < 0 ? errnoName(code) : code, killed: child.killed || stopped, signal };
      failure = Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), details);
    }
    report(failure ? Object.assign(failure, { cmd }) : null, joiners[0](), stderr);
  };
  child.on('close', finish).on('error', (/** @type {Error} */ error) => {
    failure = error;
    dropOutput();
    finish();
  });
}

module.exports = { collect };
