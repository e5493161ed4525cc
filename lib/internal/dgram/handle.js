// The handle of a UDP socket.
'use strict';

const { errnos } = require('internal/errors/errno');
const { Event, Handle, storeEndpoint } = require('internal/net/handle');
const { dispose } = require('internal/resources');
const { noop } = require('internal/util/functions');

const ops = binding('net');

class UDP extends Handle {
  /** @type {(status: number, message?: Buffer, sender?: any) => void} */
  onmessage = noop;
  #receiving = false;

  constructor() {
    super(ops.newUDP(), 'UDPWRAP');
  }

  get resourceName() {
    return 'UDPWrap';
  }

  /** @type {(address: string, port: number, flags?: number) => number} */
  bind(address, port, flags = 0) {
    return ops.udpBind(this.id, address, port & 0xffff, flags);
  }

  /** @type {(address: string, port: number) => number} */
  connect(address, port) {
    return ops.udpConnect(this.id, address, port);
  }

  disconnect() {
    return ops.udpDisconnect(this.id);
  }

  recvStart() {
    this.#receiving = true;
    return ops.udpReceiveStart(this.id);
  }

  recvStop() {
    this.#receiving = false;
    if (this.id !== 0) ops.udpReceiveStop(this.id);
  }

  /**
   * Returns zero, an errno, or a ticket for afterWrite. Without a port it sends to the connected peer.
   * @param {ArrayBufferView | string} data
   */
  send(data, address = '', port = 0) {
    return ops.udpSend(this.id, data, address, port);
  }

  get sendQueue() {
    const [count, size] = ops.udpQueued(this.id);
    return { count, size };
  }

  /** @type {(join: boolean, group: string, device?: string, source?: string) => number} */
  setMembership(join, group, device, source = '') {
    return ops.udpSetMembership(this.id, join, `${group}`, `${device ?? ''}`, source);
  }

  /** @param {string} device */
  setMulticastInterface(device) {
    return ops.udpSetMulticastInterface(this.id, device);
  }

  release() {
    this.#receiving = false;
    dispose(this.id);
  }

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, first, second) {
    if (event !== Event.DATAGRAM) {
      super.onEvent(event, first, second);
    } else if (this.#receiving) {
      const sender = {};
      this.onmessage(storeEndpoint(second, sender), first, sender);
    }
  }
}

/**
 * Returns a bound handle, or an errno.
 * @type {(address: string, port: number, type: string, fd?: number, flags?: number) => UDP | number}
 */
function createSocketHandle(address, port, type, fd, flags) {
  const hasDescriptor = typeof fd === 'number' && fd > 0;
  if (hasDescriptor && ops.descriptorType(fd) !== 'UDP') return errnos.EINVAL;
  const handle = new UDP();
  const status = hasDescriptor
    ? handle.open(fd)
    : handle.bind(address || (type === 'udp6' ? '::' : '0.0.0.0'), port, flags ?? 0);
  if (status) handle.close();
  return status || handle;
}

module.exports = { UDP, createSocketHandle };
