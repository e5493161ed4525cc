// The versions of TLS, and the options that choose among them.
'use strict';

const errors = require('internal/tls/errors');

/** @type {Record<string, number>} */
const versions = { __proto__: null, TLSv1: 0x301, 'TLSv1.1': 0x302, 'TLSv1.2': 0x303, 'TLSv1.3': 0x304 };

/** The bit of `secureOptions` that turns each version off. */
const disablingBits = { 769: 0x4000000, 770: 0x10000000, 771: 0x8000000, 772: 0x20000000 };

/** @param {number} version */
const versionName = (version) => Object.keys(versions).find((name) => versions[name] === version);

/** @type {(name: string, end: string) => number} */
function parseVersion(name, end) {
  if (typeof name !== 'string' || !(name in versions)) throw errors.ERR_TLS_INVALID_PROTOCOL_VERSION(name, end);
  return versions[name];
}

/** @type {(method: string, defaultMin: number) => [number, number]} */
function rangeOfMethod(method, defaultMin) {
  const family = /^(\w+?)(?:_client|_server)?_method$/.exec(method)?.[1];
  if (family === 'TLS') return [versions.TLSv1, versions['TLSv1.3']];
  if (family === 'SSLv23') return [defaultMin, versions['TLSv1.2']];
  const only = family === 'TLSv1_3' ? undefined : versions[family?.replace('_', '.')];
  if (only !== undefined) return [only, only];
  const isRetired = family === 'SSLv2' || family === 'SSLv3';
  throw errors.ERR_TLS_INVALID_PROTOCOL_METHOD(isRetired ? `${family} methods disabled` : `Unknown method: ${method}`);
}

/**
 * @param {{ minVersion?: string, maxVersion?: string, secureProtocol?: string, secureOptions?: number }} options
 * @returns {[min: number, max: number]}
 */
function versionRange({ minVersion, maxVersion, secureProtocol, secureOptions }) {
  const tls = require('tls');
  if (secureProtocol && (minVersion ?? maxVersion ?? null) !== null) {
    throw errors.ERR_TLS_PROTOCOL_VERSION_CONFLICT(minVersion ?? maxVersion, secureProtocol);
  }
  let min = parseVersion(minVersion ?? tls.DEFAULT_MIN_VERSION, 'minimum');
  let max = parseVersion(maxVersion ?? tls.DEFAULT_MAX_VERSION, 'maximum');
  if (secureProtocol) [min, max] = rangeOfMethod(secureProtocol, min);
  while (min <= max && secureOptions & disablingBits[min]) min++;
  for (let version = max; version > min; version--) {
    if (secureOptions & disablingBits[version]) max = version - 1;
  }
  return [min, max];
}

module.exports = { versionName, versionRange, versions };
