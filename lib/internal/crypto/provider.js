// The switches of OpenSSL itself, which nodus does not use.
'use strict';

const { ERR_CRYPTO_ENGINE_UNKNOWN } = require('internal/crypto/errors');
const { ERR_NOT_SUPPORTED } = require('internal/errors');
const { validateString } = require('internal/validators');

/** @param {unknown} enable */
function setFips(enable) {
  if (enable) throw ERR_NOT_SUPPORTED('FIPS mode');
}

/** @param {string} id */
function setEngine(id) {
  validateString(id, 'id');
  throw ERR_CRYPTO_ENGINE_UNKNOWN(id);
}

function createMac() {
  throw ERR_NOT_SUPPORTED('crypto.createMac()');
}

/** @returns {string[]} */
const getMacs = () => [];

const secureHeapUsed = () => ({ total: 0, used: 0, utilization: Number.NaN, min: 2 });

module.exports = { createMac, getMacs, secureHeapUsed, setEngine, setFips };
