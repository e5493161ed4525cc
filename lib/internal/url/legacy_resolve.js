// Resolves one legacy Url against another.
'use strict';

const { complete, isHierarchical } = require('internal/url/legacy_parse');

/** @typedef {import('internal/url/legacy_parse').Fields} Fields */

/**
 * Applies the dot segments. A path that is not rooted keeps those that climb out of it, if `mayClimb`.
 * @type {(path: string, mayClimb: boolean) => string}
 */
function withoutDots(path, mayClimb) {
  const rooted = path.startsWith('/');
  const segments = (rooted ? path.slice(1) : path).split('/');
  const kept = [];
  for (const segment of segments) {
    if (segment === '.') continue;
    if (segment !== '..') kept.push(segment);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (mayClimb && !rooted) kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1)) && kept.at(-1) !== '') kept.push('');
  return (rooted ? '/' : '') + kept.join('/');
}

/** @type {(base: string, path: string) => string} */
const merge = (base, path) => (path.startsWith('/') ? path : base.slice(0, base.lastIndexOf('/') + 1) + path);

/** @type {(url: Fields, from: Fields) => void} */
function adoptHost(url, from) {
  if (from.auth || from.host !== url.host) url.auth = from.auth;
  Object.assign(url, { host: from.host, hostname: from.hostname, port: from.port });
}

/**
 * The result when the target names another protocol. It may give its host without the slashes.
 * @param {Fields} target
 */
function standAlone(target) {
  if (!isHierarchical(target.protocol) || target.host || target.protocol === 'file:') return target;
  const [, host, pathname] = /^\/*([^/]*)(.*)/s.exec(target.pathname ?? '');
  return Object.assign(target, { slashes: true, host, hostname: host, pathname: pathname || '/' });
}

/**
 * Under a protocol such as mailto:, the host is only the first segment of the path.
 * @type {(url: Fields, target: Fields) => void}
 */
function mergeWithHost(url, target) {
  const wholePath = (/** @type {Fields} */ from) => (from.host ?? '') + (from.pathname ?? '');
  const merged = withoutDots(merge(wholePath(url), wholePath(target)), false);
  const [, auth, host, pathname] = /^(?:([^/@]+)@)?([^/]*)(.*)/s.exec(merged);
  if (auth || target.host) url.auth = auth ?? target.auth;
  const port = host === url.host ? url.port : null;
  Object.assign(url, { host, hostname: port ? url.hostname : host, port, pathname: pathname || null });
}

/** @type {(url: Fields, target: Fields) => void} */
function mergePath(url, target) {
  const hasHost = target.slashes && target.host !== null;
  const isLoose = url.protocol !== null && !isHierarchical(url.protocol);
  if (hasHost) adoptHost(url, target);
  else if (isLoose && target.pathname?.startsWith('/')) Object.assign(url, { host: '', hostname: '', port: null });
  if (target.pathname || !url.pathname || (hasHost && isLoose)) {
    const base = hasHost ? '/' : url.pathname || (url.host ? '/' : '');
    url.pathname = target.pathname ? withoutDots(merge(base, target.pathname), !url.protocol) || null : null;
  }
}

/**
 * @param {Fields} url a copy of the base, which becomes the result
 * @param {Fields} target
 */
function resolveInto(url, target) {
  const { protocol, slashes } = url;
  if (target.protocol ? target.protocol !== protocol : target.slashes) {
    Object.assign(url, target);
    url.protocol ??= protocol;
    if (url.hostname && isHierarchical(url.protocol)) url.pathname ||= '/';
    return complete(target.protocol ? standAlone(url) : url);
  }
  const hasPlace = Boolean(target.pathname || target.host);
  if (hasPlace || target.search !== null) Object.assign(url, { search: target.search, query: target.query });
  url.hash = target.hash;
  url.slashes = slashes || target.slashes;
  if (!hasPlace) return complete(url);
  if (protocol && !isHierarchical(protocol) && !url.slashes) mergeWithHost(url, target);
  else mergePath(url, target);
  return complete(url);
}

module.exports = { resolveInto };
