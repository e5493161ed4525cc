// What fetch needs of a URL. Requests tend to follow one another to one origin, which is then taken apart once.
'use strict';

const { toHref } = require('internal/url/parse');

/** @typedef {{ protocol: string, origin: string, host: string, hostname: string, port: string }} Place */

class Address {
  /** @param {string} href @param {Place} place @param {boolean} hasCredentials */
  constructor(href, place, hasCredentials) {
    this.href = href;
    this.protocol = place.protocol;
    this.origin = place.origin;
    this.host = place.host;
    this.hostname = place.hostname;
    this.port = place.port;
    this.hasCredentials = hasCredentials;
    this.isHTTP = this.protocol === 'http:' || this.protocol === 'https:';
  }

  get withoutFragment() {
    const at = this.href.indexOf('#');
    return at < 0 ? this.href : this.href.slice(0, at);
  }

  /** The path and query of an HTTP URL without credentials. */
  get target() {
    return this.withoutFragment.slice(this.origin.length);
  }
}

/** @type {{ root: string, place: Place } | undefined} */
let latest;

/** @param {any} url */
function addressOf(url) {
  const address = new Address(url.href, url, url.username !== '' || url.password !== '');
  if (address.isHTTP && !address.hasCredentials) latest = { root: `${address.origin}/`, place: address };
  return address;
}

/** @param {string} text */
function parseURL(text) {
  const href = toHref(text);
  if (latest !== undefined && href.slice(0, latest.root.length) === latest.root) {
    return new Address(href, latest.place, false);
  }
  try {
    return addressOf(new (require('internal/url/url').URL)(text));
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

module.exports = { Address, addressOf, parseURL };
