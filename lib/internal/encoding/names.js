// The names of Buffer's encodings.
'use strict';

/** @param {unknown} name */
function canonical(name) {
  switch (name) {
    case 'utf8':
    case 'utf-8':
      return 'utf8';
    case 'latin1':
    case 'binary':
      return 'latin1';
    case 'hex':
    case 'base64':
    case 'ascii':
    case 'base64url':
    case 'utf16le':
      return name;
    case 'ucs2':
    case 'ucs-2':
    case 'utf-16le':
      return 'utf16le';
    default:
      return undefined;
  }
}

/**
 * The canonical name of an encoding, or undefined for an unknown one. No name at all means UTF-8.
 * @param {any} name
 * @returns {string | undefined}
 */
function normalizeEncoding(name) {
  if (name === undefined || name === null || name === '') return 'utf8';
  return canonical(name) ?? canonical(`${name}`.toLowerCase());
}

module.exports = { normalizeEncoding };
