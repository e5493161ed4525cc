// Checks a response against the hashes in a request's `integrity`.
'use strict';

const { Body } = require('internal/fetch/body');

/**
 * Reads the whole body, and puts it back if it matches.
 * @type {(state: import('internal/fetch/response').ResponseState, integrity: string) => Promise<void>}
 */
async function verifyIntegrity(state, integrity) {
  const listed = [...integrity.matchAll(/(?:^|\s)(sha(?:256|384|512))-([\w+/-]*)/gi)];
  const strongest = listed
    .map(([, name]) => name.toLowerCase())
    .sort()
    .at(-1);
  if (strongest === undefined) return;
  const content = (await state.body?.take()) ?? '';
  const actual = require('crypto').createHash(strongest).update(content).digest();
  const { Buffer } = require('buffer');
  if (
    !listed.some(([, name, hash]) => name.toLowerCase() === strongest && actual.equals(Buffer.from(hash, 'base64')))
  ) {
    throw new Error('integrity mismatch');
  }
  state.body &&= new Body(content);
}

module.exports = { verifyIntegrity };
