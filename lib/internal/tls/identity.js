// Whether a certificate is for the host that a client asked for, after RFC 6125.
'use strict';

const { isIP } = require('internal/net/ip');
const { ERR_TLS_CERT_ALTNAME_FORMAT, ERR_TLS_CERT_ALTNAME_INVALID } = require('internal/tls/errors');

/** @typedef {{ hosts: string[], addresses: string[], commonNames: string[] }} Names */

/** One entry of `subjectaltname`. A value with awkward characters is a JSON string. */
const ALT_NAME = /([^:,"]*):?("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|(?:[^,"]|,(?! ))*)(?:, |$)/y;
const VISIBLE_ASCII = /^[!-~]+$/;

/** @param {string} name */
const withoutFinalDot = (name) => (name.endsWith('.') ? name.slice(0, -1) : name);

/**
 * Only ASCII is folded: the Kelvin sign must not become a "k".
 * @param {string} name
 */
const labelsOf = (name) =>
  withoutFinalDot(name)
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    .split('.');

/** @param {string} address */
function canonicalAddress(address) {
  const net = binding('net');
  return isIP(address) === 6 ? net.formatAddress(net.parseAddress(address)) : address;
}

/** @type {(labels: string[], pattern: string) => boolean} */
function matchesPattern([first, ...rest], pattern) {
  const [wanted, ...wantedRest] = labelsOf(pattern);
  if (![wanted, ...wantedRest].every((label) => VISIBLE_ASCII.test(label))) return false;
  if (rest.length !== wantedRest.length || rest.some((label, i) => label !== wantedRest[i])) return false;
  if (!wanted.includes('*') || wanted.includes('xn--')) return first === wanted;
  // A wildcard stands for part of one label, and never for all that is under a top-level domain.
  const [prefix, suffix, another] = wanted.split('*');
  if (another !== undefined || rest.length < 2 || first.length < prefix.length + suffix.length) return false;
  return first.startsWith(prefix) && first.endsWith(suffix);
}

/** @type {(host: string, names: Names) => boolean} */
function coversHost(host, { hosts, addresses, commonNames }) {
  const bare = withoutFinalDot(host);
  if (isIP(bare)) return addresses.includes(canonicalAddress(bare));
  const labels = labelsOf(VISIBLE_ASCII.test(host) ? host : require('url').domainToASCII(host) || host);
  return (hosts.length > 0 ? hosts : commonNames).some((pattern) => matchesPattern(labels, pattern));
}

/** @type {(cert: any) => Names} */
function namesOf({ subject, subjectaltname: text = '' }) {
  const names = { hosts: [], addresses: [], commonNames: [subject?.CN || []].flat() };
  for (ALT_NAME.lastIndex = 0; ALT_NAME.lastIndex < text?.length; ) {
    const [, type, written] = ALT_NAME.exec(text) ?? [];
    if (written === undefined) throw ERR_TLS_CERT_ALTNAME_FORMAT();
    const value = written.startsWith('"') ? JSON.parse(written) : written;
    if (type === 'DNS') names.hosts.push(value);
    else if (type === 'IP Address' && isIP(value)) names.addresses.push(canonicalAddress(value));
  }
  return names;
}

/** @type {(host: string, names: Names, cert: any) => string} */
function describeMismatch(host, names, cert) {
  if (isIP(host)) return `IP: ${host} is not in the cert's list: ${names.addresses.join(', ')}`;
  if (names.hosts.length > 0) return `Host: ${host}. is not in the cert's altnames: ${cert.subjectaltname}`;
  if (names.commonNames.length > 0) return `Host: ${host}. is not cert's CN: ${names.commonNames}`;
  return 'Cert does not contain a DNS name';
}

/**
 * @param {unknown} hostname
 * @param {any} cert as getPeerCertificate() returns it
 * @returns {Error | undefined}
 */
function checkServerIdentity(hostname, cert) {
  const names = namesOf(cert);
  if (coversHost(`${hostname}`, names)) return undefined;
  const host = withoutFinalDot(`${hostname}`);
  return ERR_TLS_CERT_ALTNAME_INVALID(describeMismatch(host, names, cert), host, cert);
}

module.exports = { checkServerIdentity, coversHost };
