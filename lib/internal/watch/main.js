// The program behind --watch: it runs the real one in a child, again after each change.
'use strict';

const { once } = require('internal/events/awaiting');
const { signalNumber } = require('internal/child_process/signal_names');
const { commandLine, getOption } = require('internal/options');
const { flagsWithout } = require('internal/process/inherited_flags');
const { inspect } = require('internal/util/inspect');
const { styleText } = require('internal/util/style_text');
const { ChangeWatcher } = require('internal/watch/changes');
const { spawnWatched } = require('internal/watch/loads');
const { resolve } = require('path');
const { clearTimeout, setTimeout } = require('timers');

const PATIENCE = 500;

/** @type {(colour: string, text: string) => void} */
const say = (colour, text) => process.stdout.write(`${styleText(colour, text)}\n`);

/** The environment, with nothing in NODE_OPTIONS that would make the child a watcher too. */
function childEnvironment() {
  const { NODE_OPTIONS } = process.env;
  const watchFlag = /(^|\s)--watch(-preserve-output|-(path|kill-signal)(=|\s+)("[^"]*"|\S+))?(?=\s|$)/g;
  return { ...process.env, NODE_OPTIONS: NODE_OPTIONS?.replace(watchFlag, '') };
}

class Supervisor {
  /** @type {any} */
  #child;
  #isRestarting = false;
  #signal = signalNumber(getOption('--watch-kill-signal', 'SIGTERM'));
  #command = inspect(commandLine().args.join(' '));
  #paths = getOption('--watch-path', []).map((/** @type {string} */ path) => resolve(path));
  #watcher = new ChangeWatcher(() => this.#restart());

  begin() {
    for (const path of this.#paths) {
      if (require('fs').statSync(path).isDirectory()) this.#watcher.addFolder(path, true);
      else this.#watcher.addFile(path);
    }
    const named = [commandLine().args[0], ...getOption('--env-file', []), ...getOption('--env-file-if-exists', [])];
    for (const path of named) this.#onLoad(resolve(path));
    for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => this.#quit(name));
    if (process.send)
      process.on('message', (/** @type {unknown} */ message) => this.#child?.connected && this.#child.send(message));
    this.#start();
  }

  /** @param {string} path */
  #onLoad(path) {
    if (this.#paths.length === 0) this.#watcher.addFile(path);
  }

  #start() {
    const args = [...flagsWithout((flag) => flag.startsWith('--watch')), ...commandLine().args];
    const stdio = ['inherit', 'inherit', 'inherit', ...(process.send ? ['ipc'] : [])];
    this.#child = spawnWatched(args, { env: childEnvironment(), stdio }, (path) => this.#onLoad(path));
    this.#child.on('message', (/** @type {unknown} */ message) => process.send(message));
    this.#child.once('exit', (/** @type {number | null} */ code) => {
      this.#child = undefined;
      if (this.#isRestarting) return;
      const ending = `running ${this.#command}. Waiting for file changes before restarting...`;
      if (code === 0) say('blue', `Completed ${ending}`);
      else say('red', `Failed ${ending}`);
    });
  }

  /** @param {string | number} signal */
  async #stop(signal) {
    this.#isRestarting = true;
    const child = this.#child;
    if (child === undefined) return 0;
    const notice = setTimeout(() => say('blue', 'Waiting for graceful termination...'), PATIENCE);
    child.kill(signal);
    const [code] = await once(child, 'exit');
    clearTimeout(notice);
    return code;
  }

  async #restart() {
    if (this.#isRestarting) return;
    if (!getOption('--watch-preserve-output') && process.stdout.isTTY) process.stdout.write('\x1bc');
    say('green', `Restarting ${this.#command}`);
    await this.#stop(this.#signal);
    this.#isRestarting = false;
    this.#start();
  }

  /** @param {string} signal */
  async #quit(signal) {
    this.#watcher.close();
    this.#child?.prependOnceListener('exit', (/** @type {number | null} */ code) => process.exit(code ?? 0));
    await this.#stop(signal);
    process.exit(0);
  }
}

function watch() {
  new Supervisor().begin();
}

module.exports = { watch };
