// Turns sockets and servers into a descriptor and a label, to cross a channel, and back.
'use strict';

const { ERR_INVALID_HANDLE_TYPE } = require('internal/child_process/errors');
const { noteBorrowed, noteLent } = require('internal/child_process/lent_sockets');
const { Handle } = require('internal/net/handle');
const { StreamHandle, adoptDescriptor } = require('internal/net/stream_handle');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');

/** @typedef {{ fd: number, label: object, release?: () => void }} Parcel release is called once it has been sent */

/** @param {any} socket */
function giveUp(socket) {
  const handle = socket._handle;
  socket.setTimeout(0);
  socket._httpMessage?.detachSocket(socket);
  socket._handle = null;
  handle.close();
  if (socket.server) socket.server._connections--;
  socket._server = null;
}

/** @type {(target: any, socket: any, keepOpen: boolean) => Omit<Parcel, 'fd'>} */
function labelSocket(target, socket, keepOpen) {
  const key = socket.server?._connectionKey;
  if (key !== undefined) noteLent(target, socket.server, key);
  return { label: { type: 'net.Socket', key }, release: keepOpen ? undefined : () => giveUp(socket) };
}

/**
 * Returns undefined for a socket or server that has no descriptor, whose message then goes alone.
 * @type {(target: any, subject: any, options: { keepOpen?: boolean }) => Parcel | undefined}
 */
function pack(target, subject, { keepOpen }) {
  if (subject instanceof Handle) {
    return { fd: subject.fd, label: { type: subject instanceof StreamHandle ? 'net.Native' : 'dgram.Native' } };
  }
  const isStream = subject instanceof Socket || subject instanceof Server;
  if (!isStream && !(subject instanceof require('dgram').Socket)) throw ERR_INVALID_HANDLE_TYPE();
  const fd = subject._handle?.fd;
  if (!(fd >= 0)) return undefined;
  if (subject instanceof Socket) return { fd, ...labelSocket(target, subject, keepOpen) };
  return { fd, label: isStream ? { type: 'net.Server' } : { type: 'dgram.Socket', dgramType: subject.type } };
}

/**
 * @param {any} target
 * @param {{ type: string, key?: string, dgramType?: string }} label
 * @param {number} fd negative if the process had no room for it
 * @param {(subject: unknown) => void} deliver
 */
function unpack(target, { type, key, dgramType }, fd, deliver) {
  const handle = fd < 0 ? fd : adoptDescriptor(fd, type === 'net.Server');
  if (typeof handle === 'number') {
    deliver(undefined);
  } else if (type === 'net.Server') {
    const server = new Server().listen(handle, () => deliver(server));
  } else if (type === 'dgram.Socket') {
    const socket = require('dgram').createSocket(dgramType);
    socket.bind(handle, () => deliver(socket));
  } else if (type === 'net.Socket') {
    const socket = new Socket({ handle, readable: true, writable: true });
    if (key) noteBorrowed(target, socket, key);
    deliver(socket);
  } else {
    deliver(handle);
  }
}

module.exports = { pack, unpack };
