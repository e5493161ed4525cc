// How many colours a terminal shows, judged from the environment.
'use strict';

const { validateInteger } = require('internal/validators');

/** @typedef {Record<string, string | undefined>} Environment */

const [MONOCHROME, BASIC, INDEXED, TRUE_COLOR] = [1, 4, 8, 24];

const FORCED = { __proto__: null, '': BASIC, true: BASIC, 1: BASIC, 2: INDEXED, 3: TRUE_COLOR };
const DISABLERS = ['NODE_DISABLE_COLORS', 'NO_COLOR'];
const TRUE_COLOR_SERVICES = ['CIRCLECI', 'GITEA_ACTIONS', 'GITHUB_ACTIONS'];
const INDEXED_SERVICES = ['APPVEYOR', 'BUILDKITE', 'DRONE', 'GITLAB_CI', 'TRAVIS'];
const TRUE_COLOR_TERMS = /truecolor|^(?:mosh|terminator|xterm-kitty)$/;
const BASIC_TERMS =
  /ansi|color|linux|direct|^(?:con\d*x\d|rxvt|screen|xterm|vt100|vt220)|^(?:cons25|console|cygwin|dtterm|eterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;

let warned = false;

/** @param {Environment} env */
function warnOfIgnoredDisablers(env) {
  const ignored = DISABLERS.filter((name) => env[name]);
  if (warned || ignored.length === 0) return;
  warned = true;
  process.emitWarning(`The '${ignored.join("' and '")}' env is ignored due to the 'FORCE_COLOR' env being set.`);
}

/** @param {Environment} env */
function depthOnBuildServer(env) {
  if (env.TF_BUILD !== undefined && env.AGENT_NAME !== undefined) return BASIC;
  if (env.CI !== undefined) {
    if (TRUE_COLOR_SERVICES.some((name) => name in env)) return TRUE_COLOR;
    return INDEXED_SERVICES.some((name) => name in env) || env.CI_NAME === 'codeship' ? INDEXED : MONOCHROME;
  }
  if (env.TEAMCITY_VERSION === undefined) return undefined;
  const [major, minor] = env.TEAMCITY_VERSION.split('.').map(Number);
  return major > 9 || (major === 9 && minor > 0) ? BASIC : MONOCHROME;
}

/** @param {Environment} env */
function depthOfProgram({ TERM_PROGRAM: program, TERM_PROGRAM_VERSION: version }) {
  if (program === 'iTerm.app') return Number.parseInt(version, 10) >= 3 ? TRUE_COLOR : INDEXED;
  if (program === 'HyperTerm' || program === 'MacTerm') return TRUE_COLOR;
  return program === 'Apple_Terminal' ? INDEXED : undefined;
}

/** @param {Environment} env */
function depthOfTerminal({ COLORTERM: colors, TERM }) {
  const term = TERM?.toLowerCase() ?? '';
  if (colors === 'truecolor' || colors === '24bit' || TRUE_COLOR_TERMS.test(term)) return TRUE_COLOR;
  if (term.startsWith('xterm-256')) return INDEXED;
  if (term === 'rxvt-unicode-24bit') return TRUE_COLOR;
  return colors || BASIC_TERMS.test(term) ? BASIC : MONOCHROME;
}

/**
 * Returns bits per colour: 1, 4, 8 or 24.
 * @param {Environment} [env]
 */
function getColorDepth(env = process.env) {
  if (env.FORCE_COLOR !== undefined) {
    const forced = FORCED[env.FORCE_COLOR] ?? MONOCHROME;
    if (forced !== MONOCHROME) warnOfIgnoredDisablers(env);
    return forced;
  }
  if (env.TERM === 'dumb' || DISABLERS.some((name) => env[name])) return MONOCHROME;
  if (env.TMUX) return TRUE_COLOR;
  return depthOnBuildServer(env) ?? depthOfProgram(env) ?? depthOfTerminal(env);
}

/**
 * @param {any} [count] 16 if left out
 * @param {Environment} [env]
 */
function hasColors(count, env) {
  const countOmitted = env === undefined && (count === undefined || (typeof count === 'object' && count !== null));
  if (countOmitted) return getColorDepth(count) >= BASIC;
  validateInteger(count, 'count', 2);
  return count <= 2 ** getColorDepth(env);
}

module.exports = { getColorDepth, hasColors };
