// Turns a URL into the options of http.request.
'use strict';

const { validateObject } = require('internal/validators');

/**
 * @param {any} url
 * @returns {Record<string, any>}
 */
function urlToHttpOptions(url) {
  validateObject(url, 'url', { allowArray: true, allowFunction: true });
  const { protocol, hash, search, pathname, href, port, username, password } = url;
  const hostname = url.hostname?.startsWith('[') ? url.hostname.slice(1, -1) : url.hostname;
  const path = (pathname || '') + (search || '');
  // Programs add options of their own to a URL.
  const options = Object.setPrototypeOf({ ...url, protocol, hostname, hash, search, pathname, path, href }, null);
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = [username, password].map(decodeURIComponent).join(':');
  return options;
}

module.exports = { urlToHttpOptions };
