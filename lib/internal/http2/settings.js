// Settings as programs write them, and as the pairs of ID and value that frames hold.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const errors = require('internal/http2/errors');
const { validateOptionalObject } = require('internal/http2/headers');
const { isTypedArray } = require('internal/util/types');

const MAX_UINT32 = 2 ** 32 - 1;
const MAX_CUSTOM_SETTINGS = 10;
const PAIR_SIZE = 6;

/**
 * A setting without a range is a boolean.
 * @type {{ name: string, id: number, initial: number, range?: number[] }[]}
 */
const standard = [
  { name: 'headerTableSize', id: 1, initial: 4096, range: [0, MAX_UINT32] },
  { name: 'enablePush', id: 2, initial: 1 },
  { name: 'initialWindowSize', id: 4, initial: 65535, range: [0, 2 ** 31 - 1] },
  { name: 'maxFrameSize', id: 5, initial: 16384, range: [16384, 2 ** 24 - 1] },
  { name: 'maxConcurrentStreams', id: 3, initial: MAX_UINT32, range: [0, MAX_UINT32] },
  { name: 'maxHeaderListSize', id: 6, initial: 65535, range: [0, MAX_UINT32] },
  { name: 'maxHeaderSize', id: 6, initial: 65535, range: [0, MAX_UINT32] },
  { name: 'enableConnectProtocol', id: 8, initial: 0 },
];

/** @type {(name: string, value: unknown, range: number[]) => void} */
function validateRange(name, value, [min, max]) {
  if (typeof value !== 'number' || value < min || value > max)
    throw errors.INVALID_SETTING_VALUE(name, value, min, max);
}

/** @param {any} settings */
function validateSettings(settings) {
  if (settings === undefined) return;
  validateOptionalObject(settings.customSettings, 'customSettings', 'Number');
  const custom = Object.entries(settings.customSettings ?? {});
  if (custom.length > MAX_CUSTOM_SETTINGS) throw errors.TOO_MANY_CUSTOM_SETTINGS();
  for (const [id, value] of custom) {
    validateRange('customSettings:id', Number(id), [0, 0xffff]);
    validateRange('customSettings:value', Number(value), [0, MAX_UINT32]);
  }
  for (const { name, range } of standard) {
    const value = settings[name];
    if (value === undefined) continue;
    if (range) validateRange(name, value, range);
    else if (typeof value !== 'boolean') throw errors.INVALID_SETTING_TYPE(name, value);
  }
}

/**
 * Checks settings, and returns each one's ID and value in turn.
 * @param {any} [settings]
 */
function toPairs(settings = {}) {
  validateOptionalObject(settings, 'settings');
  validateSettings(settings);
  const { maxHeaderSize, maxHeaderListSize, customSettings = {} } = settings;
  if (maxHeaderSize !== undefined && maxHeaderListSize !== undefined && maxHeaderSize !== maxHeaderListSize) {
    process.emitWarning('settings.maxHeaderSize overwrite settings.maxHeaderListSize');
  }
  /** @type {Record<number, number>} */
  const byId = {};
  for (const { name, id } of standard) if (settings[name] !== undefined) byId[id] = Number(settings[name]);
  for (const [key, value] of Object.entries(customSettings)) {
    const id = Number(key);
    if (typeof value !== 'number') continue;
    if (!(id > 0)) throw errors.INVALID_SETTING_VALUE('Range Error', id, 0, 0xffff);
    if (!(value > 0)) throw errors.INVALID_SETTING_VALUE('Range Error', value, 0, MAX_UINT32);
    byId[id] = value;
  }
  return Uint32Array.from(Object.entries(byId).flat(), Number);
}

/** @param {ArrayLike<number>} pairs */
function fromPairs(pairs) {
  /** @type {Record<string, any>} */
  const settings = {};
  /** @type {Record<number, number>} */
  const rest = {};
  for (let at = 0; at < pairs.length; at += 2) rest[pairs[at]] = pairs[at + 1];
  for (const { name, id, range } of standard) if (id in rest) settings[name] = range ? rest[id] : rest[id] !== 0;
  for (const { id } of standard) delete rest[id];
  if (Object.keys(rest).length > 0) settings.customSettings = rest;
  return settings;
}

function getDefaultSettings() {
  return { __proto__: null, ...fromPairs(standard.flatMap(({ id, initial }) => [id, initial])) };
}

/** What holds before any SETTINGS frame. */
function initialSettings() {
  return { ...getDefaultSettings(), maxHeaderListSize: MAX_UINT32, maxHeaderSize: MAX_UINT32 };
}

/** @param {object} [settings] */
function getPackedSettings(settings) {
  const pairs = toPairs(settings);
  const packed = Buffer.alloc((pairs.length / 2) * PAIR_SIZE);
  for (let at = 0, offset = 0; at < pairs.length; at += 2) {
    offset = packed.writeUInt32BE(pairs[at + 1], packed.writeUInt16BE(pairs[at], offset));
  }
  return packed;
}

/** @type {(buf: any, options?: { validate?: boolean }) => object} */
function getUnpackedSettings(buf, options = {}) {
  if (!isTypedArray(buf)) throw ERR_INVALID_ARG_TYPE('buf', ['Buffer', 'TypedArray'], buf);
  if (buf.length % PAIR_SIZE !== 0) throw errors.INVALID_PACKED_SETTINGS_LENGTH();
  const packed = Buffer.from(buf);
  const pairs = [];
  for (let at = 0; at < packed.length; at += PAIR_SIZE)
    pairs.push(packed.readUInt16BE(at), packed.readUInt32BE(at + 2));
  const settings = fromPairs(pairs);
  if (options?.validate) validateSettings(settings);
  return settings;
}

module.exports = {
  fromPairs,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  initialSettings,
  MAX_CUSTOM_SETTINGS,
  toPairs,
  validateSettings,
};
