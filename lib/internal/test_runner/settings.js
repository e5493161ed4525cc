// How a run behaves, as the command line says.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { getOption } = require('internal/options');

/**
 * @typedef {object} Settings
 * @property {RegExp[]} namePatterns
 * @property {RegExp[]} skipPatterns
 * @property {string[]} tagFilters
 * @property {boolean} only whether only marked tests run
 * @property {boolean} honoursOnly whether marking a test has an effect
 * @property {boolean} [forbidsOnly]
 * @property {boolean} [forceExit]
 * @property {boolean} [isChild] whether the events go to a parent process
 * @property {boolean} [isOrchestrator] whether the tests come from files that run() loads
 * @property {number} [timeout]
 * @property {number} [randomSeed]
 * @property {string} [rerunFailuresFilePath]
 */

/**
 * Reads "text" or "/text/flags".
 * @type {(text: string, name: string) => RegExp}
 */
function parsePattern(text, name) {
  const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/.exec(text) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw ERR_INVALID_ARG_VALUE(name, text, `is an invalid regular expression. ${error.message}`);
  }
}

/** @type {(flag: string) => RegExp[]} */
const patternsOf = (flag) => getOption(flag, []).map((/** @type {string} */ text) => parsePattern(text, flag));

const newSeed = () => Math.floor(Math.random() * 2 ** 32);

function seedFromFlags() {
  const seed = getOption('--test-random-seed');
  if (seed !== undefined) return Number(seed) >>> 0;
  return getOption('--test-randomize') ? newSeed() : undefined;
}

/** @returns {Settings} */
function settingsFromFlags() {
  const isChild = process.env.NODE_TEST_CONTEXT === 'child-v8';
  const only = Boolean(getOption('--test-only'));
  return {
    namePatterns: patternsOf('--test-name-pattern'),
    skipPatterns: patternsOf('--test-skip-pattern'),
    tagFilters: getOption('--experimental-test-tag-filter', []).map((/** @type {string} */ tag) => tag.toLowerCase()),
    only,
    honoursOnly: only || !isChild,
    forbidsOnly: getOption('--test-forbid-only'),
    forceExit: getOption('--test-force-exit'),
    isChild,
    timeout: Number(getOption('--test-timeout')) || undefined,
    randomSeed: seedFromFlags(),
    rerunFailuresFilePath: getOption('--test-rerun-failures'),
  };
}

module.exports = { newSeed, parsePattern, settingsFromFlags };
