// Opens a WebSocket's connection (RFC 6455, section 4.1).
'use strict';

const { Buffer } = require('buffer');
const { dial } = require('internal/fetch/dial');
const { HeaderList, toHeaderList } = require('internal/fetch/headers');
const { Hop } = require('internal/fetch/hop');
const { globalDispatcher } = require('internal/fetch/pool');
const { RequestState } = require('internal/fetch/request');
const { fieldName } = require('internal/http/fields');
const { MessageReader, Says, codeOf } = require('internal/http/reader');
const { noop } = require('internal/util/functions');

const ops = binding('http');

/**
 * @typedef {{ socket: any, rest: Buffer, headers: HeaderList }} Upgrade
 * @typedef {(error: Error | null, upgrade?: Upgrade) => void} Settle
 */

const refused = () => new Error('Received network error or non-101 status code.');

/** @type {(socket: any, head: string, settle: Settle) => void} */
function requestUpgrade(socket, head, settle) {
  const reader = new MessageReader();
  /** @type {HeaderList} */
  let headers;
  /** @type {(error: Error | null, rest?: Buffer) => void} */
  const finish = (error, rest) => {
    reader.dispose();
    socket.pause().off('data', onData).off('close', onClose);
    if (error) socket.destroy();
    settle(error, { socket, rest, headers });
  };
  const onData = (/** @type {Buffer} */ data) => reader.execute(data);
  const onClose = () => finish(refused());
  const sink = {
    /** @type {(word: number, reason: string, fields: string) => void} */
    onHead(word, _reason, fields) {
      headers = new HeaderList(fields);
      if (codeOf(word) >= 200 || (codeOf(word) === 101 && !(word & Says.UPGRADE))) finish(refused());
    },
    onBody: noop,
    onEnd: noop,
    afterRead: noop,
    onParseError: finish,
    onUnparsed: (/** @type {Buffer} */ rest) => finish(null, rest),
  };
  reader.start(sink, { responses: true });
  socket.on('data', onData).on('close', onClose).resume().write(head, 'latin1');
}

/** @type {(headers: HeaderList, key: string, protocols: string[]) => string | undefined} */
function objectionTo(headers, key, protocols) {
  const protocol = headers.get('sec-websocket-protocol');
  if (headers.get('upgrade')?.toLowerCase() !== 'websocket') return 'Server did not set Upgrade header to "websocket".';
  if (headers.get('sec-websocket-accept') !== ops.acceptanceOf(key)) {
    return 'Incorrect hash received in Sec-WebSocket-Accept header.';
  }
  if (!/^$|^permessage-deflate\s*(?:;[^,]*)?$/.test(headers.get('sec-websocket-extensions') ?? '')) {
    return 'Sec-WebSocket-Extensions header does not match.';
  }
  if (protocol === null) return protocols.length > 0 ? 'Server did not respond with sent protocols.' : undefined;
  return protocols.includes(protocol) ? undefined : 'Protocol was not set in the opening handshake.';
}

/** @type {(url: any, key: string, protocols: string[], extra: unknown) => Hop} */
function describeRequest(url, key, protocols, extra) {
  const request = new RequestState(`http${url.href.slice('ws'.length)}`, { headers: extra });
  request.settings = { ...request.settings, mode: 'websocket', cache: 'no-store' };
  request.headers.set(fieldName('sec-websocket-key'), key);
  request.headers.set(fieldName('sec-websocket-version'), '13');
  if (protocols.length > 0) request.headers.set(fieldName('sec-websocket-protocol'), protocols.join(', '));
  request.headers.set(fieldName('sec-websocket-extensions'), 'permessage-deflate; client_max_window_bits');
  const hop = new Hop(request);
  hop.upgrade = 'websocket';
  return hop;
}

/** @type {(dispatcher: any, hop: Hop, settle: Settle) => void} */
function upgradeThrough(dispatcher, hop, settle) {
  const { origin, path, headers } = hop;
  dispatcher.upgrade({ origin, path, headers, protocol: 'websocket' }).then((/** @type {any} */ upgrade) => {
    const socket = upgrade.socket.on('error', noop);
    settle(null, { socket, rest: Buffer.alloc(0), headers: toHeaderList(upgrade.headers) });
  }, settle);
}

/**
 * The callback runs once, later, unless the function that this returns is called first.
 * @param {any} url
 * @param {{ protocols: string[], headers?: unknown, dispatcher?: any }} options
 * @param {Settle} callback
 */
function shakeHands(url, { protocols, headers, dispatcher = globalDispatcher() }, callback) {
  const key = ops.random(16).toString('base64');
  let wanted = true;
  let stop = noop;
  /** @type {Settle} */
  const settle = (error, upgrade) => {
    const objection = error ? undefined : objectionTo(upgrade.headers, key, protocols);
    if (objection !== undefined || !wanted) upgrade?.socket.destroy();
    if (wanted) callback(objection === undefined ? error : new Error(objection), upgrade);
  };
  try {
    const hop = describeRequest(url, key, protocols, headers);
    if (dispatcher) upgradeThrough(dispatcher, hop, settle);
    else {
      const head = hop.head();
      stop = dial(hop, (error, socket) => {
        if (error) return settle(error);
        stop = () => socket.destroy();
        requestUpgrade(socket, head, settle);
      });
    }
  } catch (error) {
    process.nextTick(settle, error);
  }
  return () => {
    wanted = false;
    stop();
  };
}

module.exports = { shakeHands };
