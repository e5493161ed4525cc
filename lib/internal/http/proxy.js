// Proxies named by HTTP_PROXY, HTTPS_PROXY and NO_PROXY, for agents and for fetch.
'use strict';

const net = require('net');
const { authorityOf, basicAuth, keepsSockets } = require('internal/http/client_options');
const { ERR_PROXY_INVALID_CONFIG, ERR_PROXY_TUNNEL } = require('internal/http/errors');
const { validateHeaderValue } = require('internal/http/fields');
const { Expectation, MessageReader, codeOf, majorOf, minorOf } = require('internal/http/reader');
const { URL } = require('internal/url/url');
const { noop } = require('internal/util/functions');

/** @param {string} address */
const ipv4Value = (address) => address.split('.').reduce((value, part) => value * 256 + Number(part), 0);

/** @type {(rule: string, host: string, port: number) => boolean} */
function exempts(rule, host, port) {
  if (rule === '*' || rule === host || rule === `${host}:${port}`) return true;
  const ends = rule.split('-').map((end) => end.trim());
  if (ends.length === 2 && [...ends, host].every(net.isIPv4)) {
    return ipv4Value(ends[0]) <= ipv4Value(host) && ipv4Value(host) <= ipv4Value(ends[1]);
  }
  if (rule.startsWith('*.')) return host.endsWith(rule.slice(1));
  return `.${host}`.endsWith(rule.startsWith('.') ? rule : `.${rule}`);
}

class ProxyServer {
  #url;
  #exemptions;

  /**
   * @param {any} url
   * @param {string} exemptions
   */
  constructor(url, exemptions) {
    this.#url = url;
    this.#exemptions = exemptions
      .toLowerCase()
      .split(',')
      .map((rule) => rule.trim())
      .filter(Boolean);
  }

  /** @param {any} options of a connection */
  serves({ host, port, socketPath }) {
    const name = `${host ?? 'localhost'}`.toLowerCase();
    return !socketPath && !this.#exemptions.some((rule) => exempts(rule, name, port));
  }

  /** The name and value of the field that proves who we are, if there is one. */
  get credentials() {
    const { username, password } = this.#url;
    if (!username && !password) return [];
    return [['proxy-authorization', basicAuth(decodeURIComponent(`${username}:${password}`))]];
  }

  /**
   * The names and values of the fields that an agent's requests have for the proxy.
   * @param {any} agent
   */
  fieldsFor(agent) {
    return [...this.credentials, ['proxy-connection', keepsSockets(agent) ? 'keep-alive' : 'close']];
  }

  /** @param {any} options */
  connect({ timeout, lookup, localAddress, ca }) {
    const { protocol, hostname, port } = this.#url;
    const secure = protocol === 'https:';
    const host = hostname.replace(/^\[|\]$/g, '');
    const where = { host, port: Number(port) || (secure ? 443 : 80), noDelay: true, timeout, lookup, localAddress };
    return secure
      ? require('tls').connect({ ...where, ca, servername: net.isIP(host) ? '' : host })
      : net.connect(where);
  }

  /**
   * Opens a connection through the proxy. Destroying the socket that this returns gives up.
   * @param {any} options
   * @param {string[][]} fields
   * @param {(error: Error | null, socket?: any) => void} callback
   */
  tunnel(options, fields, callback) {
    const target = authorityOf(options.host, options.port);
    validateHeaderValue('host', target);
    const socket = this.connect(options);
    const reader = new MessageReader();
    /** @type {(error: Error | null) => void} */
    const settle = (error) => {
      reader.dispose();
      for (const event in listeners) socket.off(event, listeners[event]);
      if (error) socket.on('error', noop).destroy();
      else socket.pause().setTimeout(0);
      callback(error, socket);
    };
    const fail = (/** @type {string} */ text, details = {}) => settle(Object.assign(ERR_PROXY_TUNNEL(text), details));
    /** @type {(line: string, details: object) => void} */
    const refuse = (line, details) =>
      fail(`Failed to establish tunnel to ${target} via ${this.#url.origin}: ${line}`, details);
    const listeners = {
      data: (/** @type {Buffer} */ data) => reader.execute(data),
      error: settle,
      end: () => fail('Connection to establish proxy tunnel ended unexpectedly'),
      timeout: () => {
        const proxyTunnelTimeout = options.timeout;
        fail(`Connection to establish proxy tunnel timed out after ${proxyTunnelTimeout}ms`, { proxyTunnelTimeout });
      },
    };
    const onHead = (/** @type {number} */ word, /** @type {string} */ reason) => {
      const statusCode = codeOf(word);
      const line = `HTTP/${majorOf(word)}.${minorOf(word)} ${statusCode} ${reason}`;
      if (statusCode !== 200) refuse(line, { statusCode });
    };
    const sink = {
      onHead,
      onBody: noop,
      onEnd: noop,
      afterRead: noop,
      onParseError: (/** @type {CodedError} */ cause) => refuse(`${cause.rawPacket}`.split('\r\n', 1)[0], { cause }),
      onUnparsed: () => settle(null),
    };
    reader.start(sink, { responses: true, expect: Expectation.TUNNEL });
    for (const event in listeners) socket.on(event, listeners[event]);
    const lines = [...fields, ['host', target]].map((field) => field.join(': '));
    socket.write(`CONNECT ${target} HTTP/1.1\r\n${lines.join('\r\n')}\r\n\r\n`, 'latin1');
    return socket;
  }
}

/** @param {string} address */
function parseProxyURL(address) {
  try {
    // The URL parser would drop these.
    if (/[\r\n]/.test(address)) throw new TypeError('Invalid URL');
    return new URL(address);
  } catch (cause) {
    throw Object.assign(ERR_PROXY_INVALID_CONFIG(`Invalid proxy URL: ${address}`), { cause });
  }
}

/**
 * The proxy that an environment names for a protocol, if any.
 * @type {(env: any, protocol: string) => ProxyServer | undefined}
 */
function proxyFor(env, protocol) {
  const read = (/** @type {string} */ name) => env[name] || env[name.toUpperCase()];
  const address = read(`${protocol.slice(0, -1)}_proxy`);
  if (!address) return undefined;
  const url = parseProxyURL(address);
  return /^https?:$/.test(url.protocol) ? new ProxyServer(url, read('no_proxy') ?? '') : undefined;
}

module.exports = { proxyFor };
