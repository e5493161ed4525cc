// node:console, which is also the global console, and its Console class.
'use strict';

const { kPrinter, methods } = require('internal/console/methods');
const { ConsolePrinter } = require('internal/console/printer');
const { ERR_INCOMPATIBLE_OPTION_PAIR, defineError } = require('internal/errors');
const { validateFunction, validateInteger, validateObject, validateOneOf } = require('internal/validators');

const MAX_GROUP_INDENTATION = 1000;

const ERR_CONSOLE_WRITABLE_STREAM = defineError(
  'ERR_CONSOLE_WRITABLE_STREAM',
  TypeError,
  (name) => `Console expects a writable stream instance for ${name}`,
);

/** @type {(target: object, key: string | symbol, value: unknown) => void} */
function defineHidden(target, key, value) {
  Object.defineProperty(target, key, { value, writable: true, configurable: true });
}

/**
 * Gives a console its state, and methods that work when they are passed around.
 * @type {(target: any, source: any, options: any) => void}
 */
function equip(target, source, options) {
  for (const name in methods) target[name] = Object.defineProperty(source[name].bind(target), 'name', { value: name });
  const printer = new ConsolePrinter(target, options);
  const { ignoreErrors = true } = options;
  defineHidden(target, '_ignoreErrors', Boolean(ignoreErrors));
  defineHidden(target, '_times', printer.timers);
  defineHidden(target, kPrinter, printer);
  Object.defineProperty(target, Symbol.toStringTag, { value: 'console', configurable: true });
}

/** @param {any} options */
function validateOptions({ stdout, stderr = stdout, colorMode, groupIndentation, inspectOptions }) {
  if (typeof stdout?.write !== 'function') throw ERR_CONSOLE_WRITABLE_STREAM('stdout');
  if (typeof stderr?.write !== 'function') throw ERR_CONSOLE_WRITABLE_STREAM('stderr');
  if (colorMode !== undefined) validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  if (groupIndentation !== undefined) validateInteger(groupIndentation, 'groupIndentation', 0, MAX_GROUP_INDENTATION);
  if (inspectOptions === undefined) return;
  validateObject(inspectOptions, 'options.inspectOptions');
  const perStream = inspectOptions instanceof Map ? [...inspectOptions.values()] : [inspectOptions];
  if (colorMode !== undefined && perStream.some((options) => options.colors !== undefined)) {
    throw ERR_INCOMPATIBLE_OPTION_PAIR('options.inspectOptions.color', 'colorMode');
  }
}

/**
 * @param {any} first the options, or the output stream
 * @param {any[]} rest the error stream and ignoreErrors, after an output stream
 */
function Console(first, ...rest) {
  if (!new.target && !Object.prototype.isPrototypeOf.call(Console.prototype, this)) {
    return Reflect.construct(Console, [first, ...rest]);
  }
  const isPositional = !first || typeof first.write === 'function';
  const options = isPositional ? { stdout: first, stderr: rest[0], ignoreErrors: rest[1] } : first;
  validateOptions(options);
  equip(this, this, options);
  defineHidden(this, '_stdout', options.stdout);
  defineHidden(this, '_stderr', options.stderr ?? options.stdout);
}
Object.assign(Console.prototype, methods);
// The global console counts as an instance, though the standard gives it an empty prototype.
Object.defineProperty(Console, Symbol.hasInstance, { value: (/** @type {any} */ value) => Boolean(value?.[kPrinter]) });

const globalConsole = Object.create({});
equip(globalConsole, methods, {});

for (const [name, fd] of Object.entries({ stdout: 1, stderr: 2 })) {
  const { directFds } = globalConsole[kPrinter];
  directFds[`_${name}`] = fd;
  let stream;
  Object.defineProperty(globalConsole, `_${name}`, {
    configurable: true,
    get() {
      directFds[`_${name}`] = 0;
      stream ||= process[name];
      return stream;
    },
    set(replacement) {
      directFds[`_${name}`] = 0;
      stream = replacement;
    },
  });
}

// These report to an attached inspector, and do nothing without one.
module.exports = Object.assign(globalConsole, {
  Console,
  profile() {},
  profileEnd() {},
  timeStamp() {},
  context: () => Object.fromEntries(Object.keys(methods).map((name) => [name, () => {}])),
  createTask: () => ({
    /** @param {Function} task */
    run(task) {
      validateFunction(task, 'task');
      return task();
    },
  }),
});
