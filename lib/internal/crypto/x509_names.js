// Matches host names and e-mail addresses against a certificate, as OpenSSL's X509_check_host does.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validators');

/** @typedef {import('./x509').Fields} Fields */
/** @typedef {ReturnType<typeof readOptions>} Rules */

/** @param {any} [options] */
function readOptions(options = {}) {
  validateObject(options, 'options');
  const { subject = 'default', wildcards = true, partialWildcards = true } = options;
  const { multiLabelWildcards = false, singleLabelSubdomains = false } = options;
  validateString(subject, 'options.subject');
  if (!['default', 'always', 'never'].includes(subject)) throw ERR_INVALID_ARG_VALUE('options.subject', subject);
  const flags = { wildcards, partialWildcards, multiLabelWildcards, singleLabelSubdomains };
  for (const [name, value] of Object.entries(flags)) validateBoolean(value, `options.${name}`);
  return { subject, ...flags };
}

/** @param {string} text */
const foldCase = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** @type {(fields: Fields, kind: string) => string[]} */
const altNamesOf = (fields, kind) =>
  fields.altNames?.filter((name) => name.kind === kind).map(({ value }) => value) ?? [];

/** @type {(fields: Fields, kind: string, label: string, rules: Rules) => string[]} */
function candidates(fields, kind, label, { subject }) {
  const names = altNamesOf(fields, kind);
  if (subject === 'never' || (subject === 'default' && names.length > 0)) return names;
  const attributes = (fields.subject.parts ?? []).flat().filter((attribute) => attribute.label === label);
  return [...names, ...attributes.map(({ value }) => value)];
}

/** @type {(pattern: string, host: string, rules: Rules) => boolean} */
function matchesHost(pattern, host, rules) {
  if (pattern === host) return true;
  if (host.startsWith('.')) {
    return pattern.endsWith(host) && !(rules.singleLabelSubdomains && pattern.slice(0, -host.length).includes('.'));
  }
  // One star, at an edge of the first label, with at least two labels after it.
  const [, before, inLabel, domain] = /^([a-z\d-]*)\*([a-z\d-]*)((?:\.[a-z\d][a-z\d-]*){2,})$/.exec(pattern) ?? [];
  if (!rules.wildcards || domain === undefined || (before && inLabel) || pattern.startsWith('xn--')) return false;
  const after = inLabel + domain;
  if (host.length < before.length + after.length || !host.startsWith(before) || !host.endsWith(after)) return false;
  const starred = host.slice(before.length, host.length - after.length);
  if (before || inLabel) return rules.partialWildcards && !host.startsWith('xn--') && /^[a-z\d-]*$/.test(starred);
  return (rules.multiLabelWildcards ? /^[a-z\d.-]+$/ : /^[a-z\d-]+$/).test(starred);
}

/** @type {(value: string, name: string) => void} */
function validateName(value, name) {
  validateString(value, name);
  if (value.includes('\0')) throw ERR_INVALID_ARG_VALUE(name, value);
}

/**
 * Returns the name in the certificate that matched.
 * @type {(fields: Fields, host: string, options?: object) => string | undefined}
 */
function findHost(fields, host, options) {
  validateName(host, 'name');
  const rules = readOptions(options);
  return candidates(fields, 'DNS', 'CN', rules).find((pattern) =>
    matchesHost(foldCase(pattern), foldCase(host), rules),
  );
}

/** @type {(fields: Fields, email: string, options?: object) => string | undefined} */
function findEmail(fields, email, options) {
  validateName(email, 'email');
  const canonical = (/** @type {string} */ address) => address.replace(/@[^@]*$/, foldCase);
  const known = candidates(fields, 'email', 'emailAddress', readOptions(options));
  return known.map(canonical).includes(canonical(email)) ? email : undefined;
}

/** @type {(fields: Fields, ip: string, options?: object) => string | undefined} */
function findAddress(fields, ip, options) {
  validateString(ip, 'ip');
  readOptions(options);
  const address = binding('crypto').canonicalAddress(ip);
  if (address === '') throw ERR_INVALID_ARG_VALUE('ip', ip);
  return altNamesOf(fields, 'IP Address').includes(address) ? ip : undefined;
}

module.exports = { findAddress, findEmail, findHost };
