// Forms as bodies: multipart/form-data both ways, and reading of application/x-www-form-urlencoded.
'use strict';

const { Buffer } = require('buffer');
const { FormData } = require('internal/fetch/form_data');
const { Blob } = require('internal/web/blob');
const { File } = require('internal/web/file');

/** @param {string} text */
const withCRLF = (text) => text.replace(/\r?\n|\r/g, '\r\n');
/** @param {string} text */
const quote = (text) => `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;

/**
 * Returns a Blob, so that files are read only as they are sent.
 * @param {Iterable<[string, any]>} form
 */
function encodeForm(form) {
  const boundary = `----formdata-${Buffer.from(binding('http').random(16)).toString('hex')}`;
  const parts = [];
  for (const [name, value] of form) {
    parts.push(`--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCRLF(name))}`);
    if (typeof value === 'string') {
      parts.push('\r\n\r\n', withCRLF(value), '\r\n');
    } else {
      const type = value.type || 'application/octet-stream';
      parts.push(
        value.name ? `; filename=${quote(value.name)}` : '',
        `\r\nContent-Type: ${type}\r\n\r\n`,
        value,
        '\r\n',
      );
    }
  }
  return { source: new Blob([...parts, `--${boundary}--\r\n`]), type: `multipart/form-data; boundary=${boundary}` };
}

/**
 * The parameters of a Content-Type or Content-Disposition.
 * @param {string} text
 */
function parametersOf(text) {
  const matches = text.matchAll(/;\s*([\w*-]+)=(?:"([^"]*)"|([^;\s]*))/g);
  return new Map(Array.from(matches, ([, name, quoted, bare]) => [name.toLowerCase(), quoted ?? bare]));
}

const malformed = () => new TypeError('Failed to parse body as FormData.');

/** @param {string | undefined} text */
const unquote = (text) => text?.replace(/%0A|%0D|%22/gi, decodeURIComponent);

/** @type {(form: FormData, part: Buffer) => void} */
function addPart(form, part) {
  const headEnd = part.indexOf('\r\n\r\n');
  const head = part.toString('utf8', 0, Math.max(headEnd, 0));
  const field = (/** @type {string} */ name) => new RegExp(`^${name}:[ \\t]*(.*)`, 'im').exec(head)?.[1];
  const disposition = parametersOf(field('content-disposition') ?? '');
  const name = unquote(disposition.get('name'));
  if (name === undefined) throw malformed();
  const extended = /^utf-8''(.*)/i.exec(disposition.get('filename*') ?? '');
  const filename = extended ? decodeURIComponent(extended[1]) : unquote(disposition.get('filename'));
  let content = part.subarray(headEnd + 4);
  if (field('content-transfer-encoding') === 'base64') content = Buffer.from(content.toString(), 'base64');
  if (filename === undefined) form.append(name, content.toString());
  else form.append(name, new File([content], filename, { type: field('content-type') ?? 'text/plain' }));
}

/** @type {(form: FormData, bytes: Buffer, boundary: string | undefined) => void} */
function addParts(form, bytes, boundary) {
  if (!boundary) throw malformed();
  const delimiter = `\r\n--${boundary}`;
  const first = bytes.indexOf(delimiter.slice(2));
  if (first < 0) throw malformed();
  for (let at = first + delimiter.length - 2; bytes.toString('latin1', at, at + 2) !== '--'; ) {
    const end = bytes.indexOf(delimiter, at);
    if (end < 0) throw malformed();
    addPart(form, bytes.subarray(at, end));
    at = end + delimiter.length;
  }
}

/** @type {(bytes: Buffer, type: string) => FormData} */
function decodeForm(bytes, type) {
  const form = new FormData();
  const essence = type.split(';', 1)[0].trim().toLowerCase();
  if (essence === 'multipart/form-data') {
    addParts(form, bytes, parametersOf(type).get('boundary'));
  } else if (essence === 'application/x-www-form-urlencoded') {
    // A question mark at the start belongs to the first name.
    const list = require('internal/url/form').parseForm(`&${bytes.toString()}`);
    for (let i = 0; i < list.length; i += 2) form.append(list[i], list[i + 1]);
  } else {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  return form;
}

module.exports = { decodeForm, encodeForm };
