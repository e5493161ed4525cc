// The commands that start with a dot.
'use strict';

const { ERR_MISSING_ARGS } = require('internal/errors');

/** @type {(repl: any, file: string, verb: string, work: () => void) => void} */
function withFile(repl, file, verb, work) {
  try {
    if (file === '') repl.output.write(`${ERR_MISSING_ARGS('file').message}\n`);
    else return work();
  } catch {
    repl.output.write(`Failed to ${verb}: ${file}\n`);
  }
  repl.displayPrompt();
}

/** @type {Record<string, { help: string, action: (this: any, argument: string) => void }>} */
const COMMANDS = {
  break: {
    help: 'Drop the unfinished input',
    action() {
      this.clearBufferedCommand();
      this.displayPrompt();
    },
  },
  clear: {
    help: 'Drop the unfinished input, and start a new context if the REPL has its own',
    action() {
      this.clearBufferedCommand();
      if (!this.useGlobal) {
        this.output.write('Clearing context...\n');
        this.resetContext();
      }
      this.displayPrompt();
    },
  },
  editor: {
    help: 'Write several lines, and run them together',
    action() {
      this.editorMode = true;
      this.output.write('// Entering editor mode (Ctrl+D to finish, Ctrl+C to cancel)\n');
      this._prompt = '';
    },
  },
  exit: {
    help: 'Exit the REPL',
    action() {
      this.close();
    },
  },
  help: {
    help: 'List these commands',
    action() {
      const names = Object.keys(this.commands).sort();
      const width = Math.max(...names.map((name) => name.length)) + 3;
      const lines = names.map((name) => `.${name.padEnd(width)}${this.commands[name].help ?? ''}`.trimEnd());
      this.output.write(`${lines.join('\n')}\n\nCtrl+C drops the current input, and Ctrl+D exits\n`);
      this.displayPrompt();
    },
  },
  load: {
    help: 'Run a file here',
    action(file) {
      withFile(this, file, 'load', () => {
        const source = require('fs').readFileSync(file, 'utf8');
        if (this.terminal) this.output.write(`${source}\n`);
        this._submit(source);
      });
    },
  },
  save: {
    help: 'Write all that was entered to a file',
    action(file) {
      withFile(this, file, 'save', () => {
        require('fs').writeFileSync(file, this.lines.join('\n'));
        this.output.write(`Session saved to: ${file}\n`);
        this.displayPrompt();
      });
    },
  },
};

/** @param {any} repl */
function defineCommands(repl) {
  for (const [name, command] of Object.entries(COMMANDS)) {
    if (name !== 'editor' || repl.terminal) repl.defineCommand(name, { ...command });
  }
}

module.exports = { defineCommands };
