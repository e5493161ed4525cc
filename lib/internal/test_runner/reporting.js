// Connects a run's events to the reporters and destinations that the command line names.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { getOption } = require('internal/options');

const BUILT_IN = ['dot', 'junit', 'spec', 'tap'];
const REPORTER_FAILED = 7;

/** @param {string} name */
function openDestination(name) {
  if (name === 'stdout' || name === 'stderr') return process[name];
  return require('fs').createWriteStream(name, { flush: true });
}

/** @returns {[reporter: string, destination: string][]} */
function chosenReporters() {
  const reporters = getOption('--test-reporter', getOption('--test-reporter-destination') ? [] : ['spec']);
  const destinations = getOption('--test-reporter-destination', reporters.length === 1 ? ['stdout'] : []);
  if (reporters.length !== destinations.length) {
    throw ERR_INVALID_ARG_VALUE(
      '--test-reporter',
      reporters,
      "must match the number of specified '--test-reporter-destination'",
    );
  }
  return reporters.map((/** @type {string} */ name, /** @type {number} */ i) => [name, destinations[i]]);
}

/** @param {any} destination */
function whenWritten(destination) {
  return new Promise((resolve) => {
    if (destination === process.stdout || destination === process.stderr) destination.write('', resolve);
    else destination.end().once('close', resolve);
  });
}

/**
 * Our own formats write as each event happens, so that a test that ends the process loses nothing.
 * @type {(events: any, format: (event: any) => string, destination: any) => Promise<unknown>}
 */
function follow(events, format, destination) {
  return new Promise((resolve) => {
    const write = (/** @type {any} */ event) => {
      const text = format(event);
      if (text) destination.write(text);
    };
    events.on('data', write);
    events.on('end', () => {
      write({ type: 'end' });
      resolve(whenWritten(destination));
    });
  });
}

/** @param {string} name */
async function importReporter(name) {
  const loaded = await require('internal/modules/esm/graph').importFrom(name, `${process.cwd()}/`);
  const reporter = loaded.default ?? loaded;
  const isClass = reporter.prototype !== undefined && Object.hasOwn(reporter.prototype, 'constructor');
  const made = isClass ? new reporter() : reporter;
  if (typeof made !== 'function' && typeof made.pipe !== 'function') {
    throw ERR_INVALID_ARG_TYPE('Reporter', ['function', 'stream'], made);
  }
  return made;
}

/** @param {unknown} error */
function abandon(error) {
  require('internal/tasks/fatal_report').printFatal(error, undefined);
  process.reallyExit(REPORTER_FAILED);
}

/** @type {(events: any, reporter: any, destination: any) => Promise<unknown>} */
function pipeThrough(events, reporter, destination) {
  const output = events.pipe(require('stream').compose(reporter)).on('error', abandon);
  output.pipe(destination, { end: false });
  return new Promise((resolve) => output.on('end', () => resolve(whenWritten(destination))));
}

/**
 * @param {any} events
 * @param {boolean} [isChild]
 * @returns {{ loaded: Promise<unknown> | undefined, written: Promise<unknown> }}
 */
function attachReporters(events, isChild) {
  if (isChild) {
    return {
      loaded: undefined,
      written: follow(events, require('internal/test_runner/wire').encodeEvent, process.stdout),
    };
  }
  const chosen = chosenReporters();
  const connect = (/** @type {any[]} */ imported) =>
    Promise.all(
      chosen.map(([name, target], i) => {
        const destination = openDestination(target);
        if (imported[i] !== undefined) return pipeThrough(events, imported[i], destination);
        return follow(events, require(`internal/test_runner/reporters/${name}`).createFormat(destination), destination);
      }),
    );
  if (chosen.every(([name]) => BUILT_IN.includes(name))) return { loaded: undefined, written: connect([]) };
  const loaded = Promise.all(chosen.map(([name]) => (BUILT_IN.includes(name) ? undefined : importReporter(name))));
  return { loaded: loaded.catch(abandon), written: loaded.then(connect, () => {}) };
}

module.exports = { attachReporters };
