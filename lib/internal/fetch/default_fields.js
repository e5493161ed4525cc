// The fields that fetch adds to a request's own.
'use strict';

const { fieldName, flat } = require('internal/http/fields');

/** @typedef {import('internal/fetch/request').RequestState} RequestState */
/** @typedef {{ list: string[], text: string }} Fields names and values in turn, and the lines that send them */

const CONDITIONS = ['if-modified-since', 'if-none-match', 'if-unmodified-since', 'if-match', 'if-range'];

/** A bit for each name whose presence changes the defaults. */
const bits = new Map(
  ['accept', 'accept-language', 'sec-fetch-mode', 'user-agent', 'cache-control', 'pragma', 'accept-encoding', 'range']
    .concat(CONDITIONS)
    .map((key, i) => [key, 2 << i]),
);

/** @type {(state: RequestState) => string | undefined} */
function refererOf({ url, settings: { referrer, referrerPolicy: policy } }) {
  if (!/^https?:/.test(referrer) || policy === 'no-referrer') return undefined;
  const from = Object.assign(new (require('internal/url/url').URL)(referrer), { username: '', password: '', hash: '' });
  const downgrades = from.protocol === 'https:' && url.protocol !== 'https:';
  const isSameOrigin = from.origin === url.origin;
  if (downgrades && /^$|strict|downgrade/.test(policy)) return undefined;
  if (policy === 'same-origin' && !isSameOrigin) return undefined;
  const isWhole =
    /unsafe|downgrade/.test(policy) || (isSameOrigin && policy !== 'origin' && policy !== 'strict-origin');
  return isWhole ? from.href : `${from.origin}/`;
}

/** @type {(state: RequestState) => Fields} */
function choose(state) {
  const { headers, settings } = state;
  const { cache } = settings;
  const isFresh =
    cache === 'no-store' || cache === 'reload' || (cache === 'default' && CONDITIONS.some((key) => headers.has(key)));
  const codings = state.url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate';
  const pairs = Object.entries({
    accept: '*/*',
    'accept-language': '*',
    referer: settings.referrer !== 'about:client' && refererOf(state),
    'sec-fetch-mode': settings.mode,
    'user-agent': 'node',
    pragma: isFresh && 'no-cache',
    'cache-control': isFresh ? 'no-cache' : cache === 'no-cache' && 'max-age=0',
    'accept-encoding': headers.has('range') ? 'identity' : codings,
  }).filter(([key, value]) => value && !headers.has(key));
  return { list: pairs.flat(), text: flat(...pairs.map(([key, value]) => fieldName(key).line(value, false))) };
}

/** @type {{ shape: number, mode: string, cache: string, fields: Fields } | undefined} */
let latest;

/**
 * One request is much like the one before, and then they share the result.
 * @type {(state: RequestState) => Fields}
 */
function defaultFieldsOf(state) {
  const { mode, cache, referrer } = state.settings;
  if (referrer !== 'about:client') return choose(state);
  const { entries } = state.headers;
  let shape = state.url.protocol === 'https:' ? 1 : 0;
  for (let i = 0; i < entries.length; i++) shape |= bits.get(entries[i].key) ?? 0;
  if (latest?.shape !== shape || latest.mode !== mode || latest.cache !== cache) {
    latest = { shape, mode, cache, fields: choose(state) };
  }
  return latest.fields;
}

module.exports = { defaultFieldsOf };
