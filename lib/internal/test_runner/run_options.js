// The options of run(): their checks, the files that they select, and the flags that pass them to each file's process.
'use strict';

const fs = require('fs');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_NOT_SUPPORTED } = require('internal/errors');
const { validateLimits } = require('internal/test_runner/attempt');
const { parseConcurrency } = require('internal/test_runner/declaration');
const { newSeed, parsePattern } = require('internal/test_runner/settings');
const { isRegExp } = require('internal/util/types');
const validators = require('internal/validators');
const { resolve } = require('path');

const { validateArrayOf, validateBoolean, validateInteger, validateObject, validateString } = validators;

const EXTENSIONS = '{js,mjs,cjs,ts,mts,cts}';
const DEFAULT_PATTERNS = [`**/test/**/*.${EXTENSIONS}`, `**/{test,test-*,*[._-]test}.${EXTENSIONS}`];

/** @type {(value: any, name: string) => void} */
const validateStrings = (value, name) => validateArrayOf(value, name, validateString);

/** @type {Record<string, (value: any, name: string) => void>} */
const CHECKS = {
  argv: validateStrings,
  coverage: validateBoolean,
  cwd: validateString,
  env: validateObject,
  execArgv: validateStrings,
  files: validateStrings,
  forceExit: validateBoolean,
  globalSetupPath: validateString,
  globPatterns: validateStrings,
  isolation: (value, name) => validators.validateOneOf(value, name, ['process', 'none']),
  only: validateBoolean,
  randomize: validateBoolean,
  randomSeed: validators.validateUint32,
  rerunFailuresFilePath: validateString,
  setup: validators.validateFunction,
  shard(shard, name) {
    validateObject(shard, name);
    validateInteger(shard.total, `${name}.total`, 1);
    validateInteger(shard.index, `${name}.index`, 1, shard.total);
  },
  watch: validateBoolean,
};

/** @type {(given: any, name: string) => RegExp[]} */
function parsePatterns(given, name) {
  return [given ?? []].flat().map((pattern, i) => {
    if (isRegExp(pattern)) return pattern;
    if (typeof pattern === 'string') return parsePattern(pattern, `${name}[${i}]`);
    throw ERR_INVALID_ARG_TYPE(`${name}[${i}]`, ['string', 'RegExp'], pattern);
  });
}

/** @param {any} options */
function refuseConflicts(options) {
  const { coverage, env, files, globPatterns, isolation, watch } = options;
  if (coverage) throw ERR_NOT_SUPPORTED('test coverage');
  if (files && globPatterns?.length > 0) {
    throw ERR_INVALID_ARG_VALUE(
      'options.globPatterns',
      globPatterns,
      "is not supported when specifying 'options.files'",
    );
  }
  if (env && isolation === 'none')
    throw ERR_INVALID_ARG_VALUE('options.env', env, "is not supported with isolation='none'");
  if (watch && options.shard)
    throw ERR_INVALID_ARG_VALUE('options.shard', watch, 'shards not supported with watch mode');
  const unwatchable = watch && ['forceExit', 'randomize', 'rerunFailuresFilePath'].find((name) => options[name]);
  if (unwatchable)
    throw ERR_INVALID_ARG_VALUE(`options.${unwatchable}`, options[unwatchable], 'is not supported with watch mode');
}

/**
 * @param {any} options
 * @returns {import('internal/test_runner/settings').Settings & Record<string, any>}
 */
function parseRunOptions(options) {
  validateObject(options, 'options');
  for (const [name, check] of Object.entries(CHECKS)) {
    if (options[name] !== undefined && options[name] !== null) check(options[name], `options.${name}`);
  }
  validateLimits(options);
  refuseConflicts(options);
  const sparesOneCore = () => Math.max(require('os').availableParallelism() - 1, 1);
  return {
    ...options,
    concurrency: options.isolation === 'none' ? 1 : parseConcurrency(options.concurrency, 1, sparesOneCore),
    cwd: resolve(options.cwd ?? '.'),
    honoursOnly: true,
    isOrchestrator: true,
    namePatterns: parsePatterns(options.testNamePatterns, 'options.testNamePatterns'),
    skipPatterns: parsePatterns(options.testSkipPatterns, 'options.testSkipPatterns'),
    tagFilters: [options.testTagFilters ?? []].flat().map((tag) => tag.toLowerCase()),
    only: Boolean(options.only),
    randomSeed: options.randomSeed ?? (options.randomize ? newSeed() : undefined),
  };
}

/** @type {(settings: Record<string, any>) => string[]} */
function findFiles({ files, globPatterns, cwd, shard }) {
  const exclude = (/** @type {string} */ path) => /(^|\/)node_modules$/.test(path);
  const expand = (/** @type {string} */ pattern) =>
    fs.existsSync(resolve(cwd, pattern)) ? pattern : fs.globSync(pattern, { cwd, exclude });
  const found =
    files ?? [...new Set((globPatterns?.length > 0 ? globPatterns : DEFAULT_PATTERNS).flatMap(expand))].sort();
  return shard
    ? found.filter((/** @type {string} */ _, /** @type {number} */ i) => i % shard.total === shard.index - 1)
    : found;
}

/** @type {(settings: Record<string, any>) => string[]} */
function flagsForFiles(settings) {
  const { flagsWithout } = require('internal/process/inherited_flags');
  const values = {
    '--experimental-test-tag-filter': settings.tagFilters,
    '--test-force-exit': settings.forceExit,
    '--test-name-pattern': settings.namePatterns,
    '--test-only': settings.only,
    '--test-random-seed': settings.randomSeed,
    '--test-rerun-failures': settings.rerunFailuresFilePath && resolve(settings.rerunFailuresFilePath),
    '--test-skip-pattern': settings.skipPatterns,
    '--test-timeout': settings.timeout === Infinity ? undefined : settings.timeout,
  };
  const own = Object.entries(values).flatMap(([flag, value]) =>
    typeof value === 'boolean' ? (value ? [flag] : []) : [value ?? []].flat().map((each) => `${flag}=${each}`),
  );
  const runnerOnly =
    /^--(test(-reporter.*|-global-setup|-shard|-concurrency|-isolation)?|watch.*|eval|print|input-type)$/;
  return [...flagsWithout((flag) => flag in values || runnerOnly.test(flag)), ...own, ...(settings.execArgv ?? [])];
}

module.exports = { findFiles, flagsForFiles, parseRunOptions };
