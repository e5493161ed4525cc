// util.parseArgs: splits a command line into tokens, checks them against the declared options, and collects values.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, defineError } = require('internal/errors');
const { getOption } = require('internal/options');
const {
  validateArray,
  validateArrayOf,
  validateBoolean,
  validateObject,
  validateString,
} = require('internal/validators');

/** @typedef {{ name: string, type: string, short?: string, multiple?: boolean, default?: any }} Declaration */
/** @typedef {{ kind: string, index: number, name?: string, rawName?: string, value?: any, inlineValue?: boolean }} Token */

/** @param {string} message */
const asGiven = (message) => message;
const ERR_BAD_VALUE = defineError('ERR_PARSE_ARGS_INVALID_OPTION_VALUE', TypeError, asGiven);
const ERR_UNKNOWN = defineError('ERR_PARSE_ARGS_UNKNOWN_OPTION', TypeError, (option, allowsPositionals) => {
  const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(option)}`;
  return `Unknown option '${option}'${allowsPositionals ? hint : ''}`;
});
const ERR_POSITIONAL = defineError(
  'ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL',
  TypeError,
  (value) => `Unexpected argument '${value}'. This command does not take positional arguments`,
);

/**
 * Ignores what is inherited, so that a polluted prototype cannot configure anything.
 * @param {object} source
 * @returns {any}
 */
const ownProperties = (source) => Object.create(null, Object.getOwnPropertyDescriptors(source));

/** @param {unknown} arg */
const looksLikeOption = (arg) => typeof arg === 'string' && arg.length > 1 && arg[0] === '-';

/** @type {(name: string, given: any) => Declaration} */
function declare(name, given) {
  const path = `options.${name}`;
  validateObject(given, path);
  const { type, short, multiple, default: fallback } = ownProperties(given);
  if (type !== 'string' && type !== 'boolean') throw ERR_INVALID_ARG_TYPE(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(given, 'short')) {
    validateString(short, `${path}.short`);
    if (short.length !== 1) throw ERR_INVALID_ARG_VALUE(`${path}.short`, short, 'must be a single character');
  }
  if (Object.hasOwn(given, 'multiple')) validateBoolean(multiple, `${path}.multiple`);
  const validateOne = type === 'string' ? validateString : validateBoolean;
  if (fallback !== undefined && multiple) validateArrayOf(fallback, `${path}.default`, validateOne);
  else if (fallback !== undefined) validateOne(fallback, `${path}.default`);
  return { name, type, short, multiple, default: fallback };
}

/** @type {(args: any[], declared: Map<string, Declaration>) => Token[]} */
function tokenize(args, declared) {
  /** @type {Token[]} */
  const tokens = [];
  const takesValue = (/** @type {string} */ name) => declared.get(name)?.type === 'string';
  let at = 0;
  /** @type {(name: string, rawName: string, inline?: string) => void} */
  const addOption = (name, rawName, inline) => {
    const index = at;
    const value = inline ?? (takesValue(name) && at + 1 < args.length ? args[++at] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: 'option', name, rawName, index, value, inlineValue });
  };
  /** @param {string} arg such as -abc, where the first letter that takes a value takes the rest */
  const addLetters = (arg) => {
    for (let i = 1; i < arg.length; i++) {
      const name = [...declared.values()].find(({ short }) => short === arg[i])?.name ?? arg[i];
      if (takesValue(name)) return addOption(name, `-${arg[i]}`, arg.slice(i + 1) || undefined);
      addOption(name, `-${arg[i]}`);
    }
  };

  for (let optionsEnded = false; at < args.length; at++) {
    const arg = args[at];
    if (optionsEnded || !looksLikeOption(arg)) {
      tokens.push({ kind: 'positional', index: at, value: arg });
    } else if (arg === '--') {
      tokens.push({ kind: 'option-terminator', index: at });
      optionsEnded = true;
    } else if (arg[1] === '-') {
      const [, rawName, inline] = /^(--.[^=]*)(?:=(.*))?$/s.exec(arg);
      addOption(rawName.slice(2), rawName, inline);
    } else {
      addLetters(arg);
    }
  }
  return tokens;
}

/** @type {(token: Token, declaration: Declaration) => void} */
function checkValue({ rawName, value, inlineValue }, { name, type, short }) {
  const spellings = `${short ? `-${short}, ` : ''}--${name}`;
  if (type === 'boolean' && value !== undefined) throw ERR_BAD_VALUE(`Option '${spellings}' does not take an argument`);
  if (type === 'string' && typeof value !== 'string')
    throw ERR_BAD_VALUE(`Option '${spellings} <value>' argument missing`);
  if (inlineValue || !looksLikeOption(value)) return;
  const shortForm = rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`;
  throw ERR_BAD_VALUE(
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use '--${name}=-XYZ'${shortForm}.`,
  );
}

/** @param {object} config */
function readConfig(config) {
  const given = ownProperties(config);
  const strict = given.strict ?? true;
  const settings = {
    strict,
    allowPositionals: given.allowPositionals ?? !strict,
    tokens: given.tokens ?? false,
    allowNegative: given.allowNegative ?? false,
  };
  const hasScript = getOption('--eval') === undefined && !getOption('--print');
  const args = given.args ?? process.argv.slice(hasScript ? 2 : 1);
  validateArray(args, 'args');
  for (const [name, value] of Object.entries(settings)) validateBoolean(value, name);
  const options = given.options ?? {};
  validateObject(options, 'options');
  const declared = new Map(Object.entries(options).map(([name, option]) => [name, declare(name, option)]));
  return { ...settings, args, declared };
}

/** @type {(values: Record<string, any>, token: Token, settings: ReturnType<typeof readConfig>) => void} */
function applyOption(values, token, { declared, strict, allowNegative, allowPositionals }) {
  const positive = allowNegative && token.name.startsWith('no-') ? token.name.slice(3) : undefined;
  if (strict) {
    const negated = declared.get(positive);
    const declaration = declared.get(token.name) ?? (negated?.type === 'boolean' ? negated : undefined);
    if (declaration === undefined) throw ERR_UNKNOWN(token.rawName, allowPositionals);
    checkValue(token, declaration);
  }
  const isNegated = positive !== undefined && token.value === undefined;
  if (isNegated) token.name = positive;
  const { name } = token;
  if (name === '__proto__') return;
  const value = token.value ?? !isNegated;
  if (!declared.get(name)?.multiple) values[name] = value;
  else if (name in values) values[name].push(value);
  else values[name] = [value];
}

/** @param {object} [config] */
function parseArgs(config = {}) {
  const settings = readConfig(config);
  const tokens = tokenize(settings.args, settings.declared);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'option') applyOption(values, token, settings);
    if (token.kind !== 'positional') continue;
    if (!settings.allowPositionals) throw ERR_POSITIONAL(token.value);
    positionals.push(token.value);
  }
  for (const { name, default: fallback } of settings.declared.values()) {
    if (fallback !== undefined && name !== '__proto__') values[name] ??= fallback;
  }
  return settings.tokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
