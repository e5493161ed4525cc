// A test file that runs in a process of its own. Its tests are reported as the run's, and it only if they explain nothing.
'use strict';

const { spawn } = require('child_process');
const { failure } = require('internal/test_runner/failure');
const { Test } = require('internal/test_runner/test');
const { EventDecoder } = require('internal/test_runner/wire');
const { createInterface } = require('readline');

// These do not wait for the files before them.
const LIVE_EVENTS = ['test:enqueue', 'test:dequeue', 'test:complete', 'test:log'];

/**
 * @typedef {object} Launch
 * @property {string[]} args
 * @property {string} cwd
 * @property {object} env
 * @property {boolean[]} busyWorkers
 * @property {(path: string) => void} [onLoad] hears of each file that the process loads
 */

class FileTest extends Test {
  /** @type {[string, any][]} */
  #held = [];
  #hasTests = false;
  #hasFailures = false;
  /** @type {any} */
  #child;
  /** @type {Launch} */
  #launch;

  /**
   * @param {Test} root
   * @param {any} declared
   */
  constructor(root, declared) {
    super(root, declared);
    this.#launch = declared.launch;
    // The timeout is each test's, and the file's process applies it.
    this.limits.timeout = undefined;
    this.attempt.ended.then(() => this.#child?.kill());
  }

  get hasPassedBefore() {
    return false;
  }

  isSelected() {
    return true;
  }

  /** @type {(type: string, fields: any) => void} */
  #receive(type, fields) {
    const data = {
      file: type.startsWith('test:std') ? this.name : undefined,
      ...fields,
      entryFile: this.location.file,
    };
    if (type === 'test:pass' || type === 'test:fail') this.#hasTests = true;
    if (type === 'test:fail' && !data.todo) this.#hasFailures = true;
    if (LIVE_EVENTS.includes(type)) return this.root.publish(type, data);
    this.#held.push([type, data]);
    this.root.flush();
  }

  flush() {
    const { root } = this;
    for (const [type, data] of this.#held.splice(0)) {
      if (data.nesting === 0 && data.testNumber !== undefined) data.testNumber = root.counts.topLevel + 1;
      root.publish(type, data);
    }
  }

  async perform() {
    const { args, cwd, env, busyWorkers, onLoad } = this.#launch;
    const worker = [...busyWorkers, false].indexOf(false);
    busyWorkers[worker] = true;
    const options = {
      cwd,
      env: { ...env, NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: worker + 1 },
      stdio: ['ignore', 'pipe', 'pipe'],
    };
    const child = onLoad
      ? require('internal/watch/loads').spawnWatched(args, options, onLoad)
      : spawn(process.execPath, args, options);
    this.#child = child;
    const decoder = new EventDecoder((type, data) => this.#receive(type, data));
    child.stdout.setEncoding('utf8').on('data', (/** @type {string} */ text) => decoder.write(text));
    createInterface({ input: child.stderr }).on('line', (/** @type {string} */ line) =>
      this.#receive('test:stderr', { message: `${line}\n` }),
    );
    const [exitCode, signal] = await require('internal/events/awaiting').once(child, 'close');
    busyWorkers[worker] = false;
    decoder.end();
    if (exitCode === 0) return;
    throw Object.assign(failure('test failed', this.#hasFailures ? 'subtestsFailed' : 'testCodeFailure'), {
      exitCode,
      signal,
    });
  }

  report() {
    if (this.#hasTests && (this.error === undefined || this.error.failureType === 'subtestsFailed')) return;
    this.number = this.root.counts.topLevel + 1;
    super.report();
  }
}

module.exports = { FileTest };
