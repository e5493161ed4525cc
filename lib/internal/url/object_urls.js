// The blob: URLs of this runtime. A Blob stays alive until its URL is revoked.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { toHref } = require('internal/url/parse');
const { Blob, isBlob } = require('internal/web/blob');

/** @type {Map<string, Blob>} */
const blobs = new Map();

/** @param {string} url */
const keyOf = (url) => toHref(url).replace(/[?#].*/, '');

/** @param {any} blob */
function createObjectURL(blob) {
  if (!isBlob(blob)) throw ERR_INVALID_ARG_TYPE('obj', 'Blob', blob);
  const url = `blob:nodedata:${require('crypto').randomUUID()}`;
  blobs.set(url, blob);
  return url;
}

/** @param {string} url */
function revokeObjectURL(url) {
  blobs.delete(keyOf(url));
}

/** @param {unknown} url */
function resolveObjectURL(url) {
  const blob = blobs.get(keyOf(`${url}`));
  return blob && Blob.prototype.slice.call(blob, 0, undefined, blob.type);
}

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
