// Proxies named by HTTP_PROXY, HTTPS_PROXY and NO_PROXY, for agents and for fetch.
'use strict';

const net = require('net');
const { URL } = require('url');
const { authorityOf, basicAuth } = require('internal/http/client_options');
const { ERR_PROXY_INVALID_CONFIG, ERR_PROXY_TUNNEL } = require('internal/http/errors');
const { validateHeaderValue } = require('internal/http/fields');
const { Expectation, MessageReader, codeOf, majorOf, minorOf } = require('internal/http/reader');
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

  /**
   * The names and values of the fields that are meant for the proxy.
   * @param {boolean} keepAlive
   */
  fields(keepAlive) {
    const { username, password } = this.#url;
    const fields = [['proxy-connection', keepAlive ? 'keep-alive' : 'close']];
    if (!username && !password) return fields;
    return [['proxy-authorization', basicAuth(decodeURIComponent(`${username}:${password}`))], ...fields];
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
   * Opens a connection through the proxy.
   * @param {any} options
   * @param {(error: Error | null, socket?: any) => void} callback
   */
  tunnel(options, callback) {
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
      if (statusCode !== 200)
        fail(`Failed to establish tunnel to ${target} via ${this.#url.origin}: ${line}`, { statusCode });
    };
    const sink = {
      onHead,
      onBody: noop,
      onEnd: noop,
      afterRead: noop,
      onParseError: settle,
      onUnparsed: () => settle(null),
    };
    reader.start(sink, { responses: true, expect: Expectation.TUNNEL });
    for (const event in listeners) socket.on(event, listeners[event]);
    const lines = [...this.fields(Boolean(options.keepAlive)), ['host', target]].map((field) => field.join(': '));
    socket.write(`CONNECT ${target} HTTP/1.1\r\n${lines.join('\r\n')}\r\n\r\n`, 'latin1');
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
  const url = /[\r\n]/.test(address) ? null : URL.parse(address);
  if (url === null) throw ERR_PROXY_INVALID_CONFIG(`Invalid proxy URL: ${address}`);
  return /^https?:$/.test(url.protocol) ? new ProxyServer(url, read('no_proxy') ?? '') : undefined;
}

module.exports = { proxyFor };
