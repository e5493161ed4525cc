// process.report: its settings, and when and where a diagnostic report is written.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');
const { getOption } = require('internal/options');
const { gatherReport } = require('internal/process/report_contents');
const { diagnosticName } = require('internal/v8/file_names');
const { validateBoolean, validateObject, validateString } = require('internal/validators');

const settings = {
  directory: getOption('--report-dir') ?? getOption('--diagnostic-dir', ''),
  filename: getOption('--report-filename', ''),
  compact: getOption('--report-compact', false),
  excludeNetwork: getOption('--report-exclude-network', false),
  signal: getOption('--report-signal', 'SIGUSR2'),
  reportOnFatalError: false,
  reportOnSignal: getOption('--report-on-signal', false),
  reportOnUncaughtException: getOption('--report-uncaught-exception', false),
  excludeEnv: getOption('--report-exclude-env', false),
};

/** @type {(event: string, trigger: string, error: unknown, name?: string) => string} */
function write(event, trigger, error, name) {
  const filename = name || settings.filename || diagnosticName('report', 'json');
  const text = `${JSON.stringify(gatherReport({ event, trigger, filename }, error, settings), null, settings.compact ? 0 : 2)}\n`;
  const { write: writeTo } = binding('core');
  if (filename === 'stdout' || filename === 'stderr') {
    writeTo(filename === 'stdout' ? 1 : 2, text);
    return filename;
  }
  const { resolve } = require('path');
  if (!name && !settings.filename) binding('core').requireGrant('FileSystemWrite', resolve(settings.directory));
  try {
    require('fs').writeFileSync(settings.directory ? resolve(settings.directory, filename) : filename, text);
  } catch (failure) {
    if (failure.errno === undefined) throw failure;
    const folder = settings.directory && ` directory: ${settings.directory}`;
    writeTo(2, `\nFailed to open Node.js report file: ${filename}${folder} (errno: ${-failure.errno})\n`);
    return '';
  }
  writeTo(2, `\nWriting Node.js report to file: ${filename}\nNode.js report completed\n`);
  return filename;
}

/** @param {unknown} error */
function errorOrHere(error) {
  if (error === undefined)
    return require('internal/errors').defineError('ERR_SYNTHETIC', Error, 'JavaScript Callstack')();
  validateObject(error, 'err');
  return error;
}

const report = {
  /** @type {(file?: any, error?: unknown) => string} */
  writeReport(file, error) {
    if (typeof file === 'object' && file !== null) return report.writeReport(undefined, file);
    if (file !== undefined) validateString(file, 'file');
    return write('JavaScript API', 'API', errorOrHere(error), file);
  },

  /** @param {unknown} [error] */
  getReport: (error) =>
    gatherReport({ event: 'JavaScript API', trigger: 'GetReport', filename: null }, errorOrHere(error), settings),
};

/** @param {string} signal */
const onSignal = (signal) => write(signal, 'Signal', undefined);

/** @param {any} error */
function onUncaught(error) {
  const isFatal = process.listenerCount('uncaughtException') === 0 && !process.hasUncaughtExceptionCaptureCallback();
  if (isFatal) write(error?.message ?? 'Exception', 'Exception', error);
}

/** @param {'on' | 'off'} method */
function listen(method) {
  if (settings.reportOnSignal) process[method](settings.signal, onSignal);
  if (settings.reportOnUncaughtException) process[method]('uncaughtExceptionMonitor', onUncaught);
}

for (const [name, initial] of Object.entries(settings)) {
  Object.defineProperty(report, name, {
    enumerable: true,
    configurable: true,
    get: () => settings[name],
    set(value) {
      (typeof initial === 'string' ? validateString : validateBoolean)(value, name);
      if (name === 'signal') require('internal/child_process/signal_names').signalNumber(value);
      if (name === 'reportOnFatalError' && value) throw ERR_NOT_SUPPORTED('reports on fatal errors');
      listen('off');
      settings[name] = value;
      listen('on');
    },
  });
}
listen('on');

module.exports = { report };
