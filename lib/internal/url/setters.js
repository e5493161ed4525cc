// Assignment to the parts of a URL. Each function returns the new href, or the old one if the value does not fit.
'use strict';

const { defaultPort } = require('internal/url/layout');
const { canonicalHost, canonicalPath, withoutBreaks } = require('internal/url/parts');
const { encodeFragment, encodeQuery, encodeSpecialQuery, encodeUser } = require('internal/url/percent');

/** @typedef {import('internal/url/layout').Layout} Layout */

/** @param {Layout} url */
const isSpecial = (url) => defaultPort(url.protocol) !== undefined;

/** @param {Layout} url */
const takesUserAndPort = (url) => url.hostEnd > url.hostStart && url.protocol !== 'file:';

/** @param {Layout} url */
const hasUserOrPort = (url) => url.hostStart > url.schemeEnd + 2 || url.hostEnd < url.pathStart;

/** @type {(url: Layout, username: string, password?: string) => string} */
function withCredentials(url, username, password = '') {
  const credentials = password === '' ? username && `${username}@` : `${username}:${password}@`;
  return takesUserAndPort(url) ? url.splice(url.schemeEnd + 2, url.hostStart, credentials) : url.href;
}

/**
 * The digits that open the text as a port, or else the port that the URL has.
 * @type {(url: Layout, text: string) => string}
 */
function portFrom(url, text) {
  const port = /^\d/.test(text) ? Number.parseInt(text, 10) : Infinity;
  if (port > 65535) return url.href.slice(url.hostEnd, url.pathStart);
  return `${port}` === defaultPort(url.protocol) ? '' : `:${port}`;
}

/**
 * Where the host name ends, in text that may go on to a port.
 * @param {string} text
 */
function hostnameEnd(text) {
  const colon = text.indexOf(':', text.startsWith('[') ? text.indexOf(']') : 0);
  return colon < 0 ? text.length : colon;
}

/** @type {(url: Layout, value: string, takesPort: boolean) => string} */
function withHost(url, value, takesPort) {
  const special = isSpecial(url);
  const isFile = url.protocol === 'file:';
  const text = withoutBreaks(value).replace(special ? /[/?#\\].*/s : /[/?#].*/s, '');
  const end = isFile ? text.length : hostnameEnd(text);
  if (url.isOpaque || (end < text.length && (end === 0 || !takesPort))) return url.href;
  if (end === 0 && hasUserOrPort(url)) return url.href;
  const host = isFile && end === 0 ? '' : canonicalHost(text.slice(0, end), special);
  if (host === undefined) return url.href;
  const place = (isFile && host === 'localhost' ? '' : host) + portFrom(url, text.slice(end + 1));
  return url.splice(url.hasHost ? url.hostStart : url.schemeEnd, url.pathStart, url.hasHost ? place : `//${place}`);
}

/** @type {Record<string, (url: Layout, value: string) => string>} */
const setters = {
  protocol(url, value) {
    const protocol = /^[a-z][a-z\d+.-]*:/i.exec(`${withoutBreaks(value)}:`)?.[0].toLowerCase();
    if (protocol === undefined || isSpecial(url) !== (defaultPort(protocol) !== undefined)) return url.href;
    if ((protocol === 'file:' && hasUserOrPort(url)) || (url.protocol === 'file:' && url.host === '')) return url.href;
    const href = url.port === defaultPort(protocol) ? url.splice(url.hostEnd, url.pathStart, '') : url.href;
    return protocol + href.slice(url.schemeEnd);
  },
  username: (url, value) => withCredentials(url, encodeUser(value), url.credentials[1]),
  password: (url, value) => withCredentials(url, url.credentials[0], encodeUser(value)),
  host: (url, value) => withHost(url, value, true),
  hostname: (url, value) => withHost(url, value, false),
  port(url, value) {
    if (!takesUserAndPort(url)) return url.href;
    return url.splice(url.hostEnd, url.pathStart, value && portFrom(url, withoutBreaks(value)));
  },
  pathname(url, value) {
    if (url.isOpaque) return url.href;
    const text = withoutBreaks(value);
    const isWhole = text === '' ? url.hasHost : text[0] === '/' || (text[0] === '\\' && isSpecial(url));
    const path = canonicalPath(isWhole ? text : `/${text}`, url.protocol);
    // The dot keeps a path that begins with two slashes from reading as a host.
    return url.root + (!url.hasHost && path.startsWith('//') ? `/.${path}` : path) + url.href.slice(url.pathEnd);
  },
  search(url, value) {
    const encode = isSpecial(url) ? encodeSpecialQuery : encodeQuery;
    const query = encode(withoutBreaks(value.startsWith('?') ? value.slice(1) : value));
    return url.splice(url.pathEnd, url.queryEnd, value && `?${query}`);
  },
  hash(url, value) {
    const fragment = encodeFragment(withoutBreaks(value.startsWith('#') ? value.slice(1) : value));
    return url.href.slice(0, url.queryEnd) + (value && `#${fragment}`);
  },
};

module.exports = setters;
