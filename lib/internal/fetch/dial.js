// Opens the connections of fetch and WebSocket, through a proxy if the environment names one.
'use strict';

const net = require('net');
const { connectTimeout } = require('internal/fetch/errors');
const { getOption } = require('internal/options');
const { clearTimeout, setUnrefTimeout } = require('internal/timers/timeout');
const { noop } = require('internal/util/functions');

const CONNECT_TIMEOUT = 10_000;

const proxies = {
  /** @type {object | undefined} */
  env: getOption('--use-env-proxy', process.env.NODE_USE_ENV_PROXY === '1') ? process.env : undefined,
};

/** @param {any} url */
function endpointOf({ protocol, hostname, port }) {
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (protocol === 'https:' ? 443 : 80),
    noDelay: true,
  };
}

/**
 * @param {any} url
 * @returns {any}
 */
function proxyOf(url) {
  const proxy = proxies.env && require('internal/http/proxy').proxyFor(proxies.env, url.protocol);
  return proxy?.serves(endpointOf(url)) ? proxy : undefined;
}

/**
 * The callback runs once, later, unless the function that this returns is called first.
 * @param {import('internal/fetch/hop').Hop} hop
 * @param {(error: Error | null, socket?: any) => void} callback
 */
function dial({ url, proxy, isRelayed }, callback) {
  const where = endpointOf(url);
  let settled = false;
  /** @type {any} */
  let socket;
  /** @type {(error: Error | null, wanted?: boolean) => void} */
  const settle = (error, wanted = true) => {
    if (settled) return;
    settled = true;
    clearTimeout(timer);
    if (error || !wanted) socket?.destroy();
    if (wanted) callback(error, socket);
  };
  /** @type {(opening: any) => void} */
  const watch = (opening) => {
    socket = opening.on('error', settle).once(opening.encrypted ? 'secureConnect' : 'connect', () => settle(null));
  };
  const secure = (/** @type {any} */ tunnel) => {
    const servername = net.isIP(where.host) ? '' : where.host;
    watch(require('tls').connect({ ...where, socket: tunnel, servername, ALPNProtocols: ['http/1.1'] }));
  };
  /** @type {(error: Error | null, tunnel: any) => void} */
  const onTunnel = (error, tunnel) => {
    socket = tunnel.on('error', noop);
    if (settled) tunnel.destroy();
    else if (error || url.protocol === 'http:') settle(error);
    else secure(tunnel);
  };
  const timer = setUnrefTimeout(() => settle(connectTimeout()), CONNECT_TIMEOUT);
  if (isRelayed) watch(proxy.connect(where));
  else if (proxy)
    socket = proxy.tunnel(
      where,
      [...proxy.credentials, ['connection', 'close'], ['proxy-connection', 'keep-alive']],
      onTunnel,
    );
  else if (url.protocol === 'https:') secure(undefined);
  else watch(net.connect(where));
  return () => settle(null, false);
}

module.exports = { dial, proxies, proxyOf };
