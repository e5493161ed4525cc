// The errors of node:dns.
'use strict';

const { defineError } = require('internal/errors');
const { errnoName, errnos } = require('internal/errors/errno');

/** Each is exported under its name, with an E in front as its value. */
const CODE_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT
  FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`;

const codes = { ...Object.fromEntries(CODE_NAMES.split(/\s+/).map((name) => [name, `E${name}`])), EOF: 'EOF' };

/**
 * "getaddrinfo ENOTFOUND example.com"
 * @param {string | number} failure a code or an errno
 * @param {string} syscall
 * @param {string} [hostname]
 * @returns {CodedError}
 */
function dnsError(failure, syscall, hostname) {
  let errno;
  let code = failure;
  if (typeof failure === 'number') [errno, code] = [failure, errnoName(failure)];
  else if (failure.startsWith('EAI_')) errno = errnos[failure];
  if (code === 'EAI_NONAME' || code === 'EAI_NODATA') code = 'ENOTFOUND';
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno, code, syscall }, hostname && { hostname });
}

module.exports = {
  codes,
  dnsError,
  ERR_DNS_SET_SERVERS_FAILED: defineError(
    'ERR_DNS_SET_SERVERS_FAILED',
    Error,
    (reason, servers) => `c-ares failed to set servers: "${reason}" [${servers}]`,
  ),
};
