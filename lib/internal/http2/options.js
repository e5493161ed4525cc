// The options of a session, and the Config that Go takes for them.
'use strict';

const errors = require('internal/http2/errors');
const { validateOptionalObject } = require('internal/http2/headers');
const { MAX_CUSTOM_SETTINGS } = require('internal/http2/settings');
const { validateArray, validateBoolean, validateUint32 } = require('internal/validators');

/**
 * Checks options, and returns a copy.
 * @param {any} given
 */
function copyOptions(given) {
  validateOptionalObject(given, 'options');
  const options = { ...given };
  validateOptionalObject(options.settings, 'options.settings');
  options.settings = { ...options.settings };
  if (options.remoteCustomSettings !== undefined) {
    validateArray(options.remoteCustomSettings, 'options.remoteCustomSettings');
    if (options.remoteCustomSettings.length > MAX_CUSTOM_SETTINGS) throw errors.TOO_MANY_CUSTOM_SETTINGS();
  }
  for (const name of ['maxSessionInvalidFrames', 'maxSessionRejectedStreams', 'unknownProtocolTimeout']) {
    if (options[name] !== undefined) validateUint32(options[name], `options.${name}`);
  }
  if (options.strictSingleValueFields !== undefined) {
    validateBoolean(options.strictSingleValueFields, 'options.strictSingleValueFields');
  }
  return options;
}

/** @type {(value: unknown, fallback: number, least?: number) => number} */
function limit(value, fallback, least = 0) {
  return typeof value === 'number' ? Math.max(Math.min(Math.trunc(value), 2 ** 32 - 1) || 0, least) : fallback;
}

/** @type {(options: any, isServer: boolean) => object} */
function toConfig(options, isServer) {
  return {
    server: isServer,
    padding: limit(options.paddingStrategy, 0),
    laxWhitespace: options.strictFieldWhitespaceValidation === false,
    customSettings: options.remoteCustomSettings?.filter((/** @type {any} */ id) => (id & 0xffff) === id),
    peerMaxStreams: limit(options.peerMaxConcurrentStreams, 100),
    maxEncoderTable: limit(options.maxDeflateDynamicTableSize, 4096),
    maxFields: limit(options.maxHeaderListPairs, 128, isServer ? 4 : 1),
    maxSentBlock: limit(options.maxSendHeaderBlockLength, 65536),
    maxReserved: limit(options.maxReservedRemoteStreams, 200),
    maxSettings: limit(options.maxSettings, 32, 1),
    maxInvalidFrames: limit(options.maxSessionInvalidFrames, 1000),
    maxRejectedStreams: limit(options.maxSessionRejectedStreams, 100),
    maxMemory: limit(options.maxSessionMemory, 10, 1) * 1e6,
    resetBurst: limit(options.streamResetBurst, 1000, 1),
    resetRate: limit(options.streamResetRate, 33, 1),
  };
}

module.exports = { copyOptions, limit, toConfig };
