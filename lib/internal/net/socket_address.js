// net.SocketAddress: an IP address and a port that cannot change.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { ERR_INVALID_ADDRESS } = require('internal/net/errors');
const { validateObject, validatePort, validateString, validateUint32 } = require('internal/validators');
const { kClone } = require('internal/web/cloning');

const ops = binding('net');

const ADDRESS_SIZES = { __proto__: null, ipv4: 4, ipv6: 16 };
const FLOW_LABEL_MASK = 0xfffff;

/**
 * Shows an object as its class's name and some fields, for util.inspect.
 * @type {(name: string, fields: object, depth: number, options: any) => string}
 */
function inspectAs(name, fields, depth, options) {
  if (depth < 0) return `[${name}]`;
  const inner = { ...options, depth: typeof options.depth === 'number' ? options.depth - 1 : null };
  return `${name} ${require('internal/util/inspect').inspect(fields, inner)}`;
}

class SocketAddress {
  #fields;

  /** @param {{ address?: string, port?: number, family?: any, flowlabel?: number }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: givenFamily = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof givenFamily === 'string' ? givenFamily.toLowerCase() : '';
    if (!(family in ADDRESS_SIZES)) throw ERR_INVALID_ARG_VALUE('options.family', givenFamily);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const portNumber = validatePort(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    const octets = ops.parseAddress(address);
    if (octets.length !== ADDRESS_SIZES[family]) throw ERR_INVALID_ADDRESS();
    const label = family === 'ipv6' ? flowlabel & FLOW_LABEL_MASK : 0;
    this.#fields = { address: ops.formatAddress(octets), port: portNumber, family, flowlabel: label };
  }

  /** @param {any} value */
  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  /**
   * Returns nothing unless the text is an address, such as "1.2.3.4:80" or "[::1]".
   * @param {string} input
   */
  static parse(input) {
    validateString(input, 'input');
    try {
      // These schemes take the old notations for IPv4. Each hides its default port, so both are asked.
      const [{ hostname, port }, other] = ['http', 'https'].map(
        (scheme) => new (require('url').URL)(`${scheme}://${input}`),
      );
      const isIPv6 = hostname.startsWith('[');
      const address = isIPv6 ? hostname.slice(1, -1) : hostname;
      return new SocketAddress({ address, port: Number(port || other.port), family: isIPv6 ? 'ipv6' : 'ipv4' });
    } catch {
      return undefined;
    }
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /** @type {(depth: number, options: any) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return inspectAs('SocketAddress', this.#fields, depth, options);
  }

  [kClone]() {
    return { module: 'internal/net/socket_address', revive: 'reviveSocketAddress', data: this.#fields };
  }
}

/** @param {object} fields */
const reviveSocketAddress = (fields) => new SocketAddress(fields);

module.exports = { SocketAddress, inspectAs, reviveSocketAddress };
