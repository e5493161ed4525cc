// net.BlockList. Every rule is a range of 128-bit numbers, with IPv4 at its place inside IPv6.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { SocketAddress, inspectAs } = require('internal/net/socket_address');
const { validateInt32, validateString } = require('internal/validators');
const { kClone } = require('internal/web/cloning');

const ops = binding('net');

const IPV4_BASE = 0xffffn << 32n;
const RULE = /^(Address|Range|Subnet): (IPv[46]) ([\da-f:.]+)(?:-([\da-f:.]+)|\/(\d{1,3}))?$/i;

/** @param {Uint8Array} octets */
function toNumber(octets) {
  const value = octets.reduce((sum, octet) => (sum << 8n) | BigInt(octet), 0n);
  return octets.length === 4 ? IPV4_BASE | value : value;
}

/** @param {string} address */
const numberOf = (address) => toNumber(ops.parseAddress(address));

/** @type {(address: any, name: string, family: any) => SocketAddress} */
function toSocketAddress(address, name, family) {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, 'family');
  return new SocketAddress({ address, family });
}

/** @param {SocketAddress} address */
const describe = ({ family, address }) => `IPv${family[3]} ${address}`;

/** @param {string} text a rule as `rules` shows it */
function compile(text) {
  const [, , family, start, end = start, prefix] = RULE.exec(text);
  const hostBits = prefix === undefined ? 0 : (family === 'IPv4' ? 32 : 128) - Number(prefix);
  const hostMask = (1n << BigInt(hostBits)) - 1n;
  return { text, first: numberOf(start) & ~hostMask, last: numberOf(end) | hostMask };
}

/** @type {(memory: SharedArrayBuffer) => BlockList} */
let reviveBlockList;

class BlockList {
  /** @type {ReturnType<typeof compile>[]} */
  #rules = [];
  /**
   * Set once the list has been cloned: new rules then go through it.
   * @type {import('internal/net/shared_log').SharedLog | undefined}
   */
  #log;

  static {
    reviveBlockList = (memory) => {
      const list = new BlockList();
      list.#log = new (require('internal/net/shared_log').SharedLog)(memory);
      return list;
    };
  }

  /** @param {any} value */
  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #rules in value;
  }

  /** @param {string} text */
  #add(text) {
    if (this.#log) this.#log.append(text);
    else this.#rules.push(compile(text));
  }

  #currentRules() {
    for (const text of this.#log?.readNew() ?? []) this.#rules.push(compile(text));
    return this.#rules;
  }

  /** @type {(address: any, family?: string) => void} */
  addAddress(address, family = 'ipv4') {
    this.#add(`Address: ${describe(toSocketAddress(address, 'address', family))}`);
  }

  /** @type {(start: any, end: any, family?: string) => void} */
  addRange(start, end, family = 'ipv4') {
    const first = toSocketAddress(start, 'start', family);
    const last = toSocketAddress(end, 'end', family);
    if (numberOf(first.address) > numberOf(last.address))
      throw ERR_INVALID_ARG_VALUE('start', first, 'must come before end');
    this.#add(`Range: ${describe(first)}-${last.address}`);
  }

  /** @type {(network: any, prefix: number, family?: string) => void} */
  addSubnet(network, prefix, family = 'ipv4') {
    const base = toSocketAddress(network, 'network', family);
    validateInt32(prefix, 'prefix', 0, base.family === 'ipv4' ? 32 : 128);
    this.#add(`Subnet: ${describe(base)}/${prefix}`);
  }

  /** @type {(address: any, family?: string) => boolean} */
  check(address, family = 'ipv4') {
    const isParsed = SocketAddress.isSocketAddress(address);
    if (!isParsed) {
      validateString(address, 'address');
      validateString(family, 'family');
    }
    const octets = ops.parseAddress(isParsed ? address.address : address);
    if (!isParsed && family.toLowerCase() !== { 4: 'ipv4', 16: 'ipv6' }[octets.length]) return false;
    const value = toNumber(octets);
    return this.#currentRules().some(({ first, last }) => value >= first && value <= last);
  }

  /** The newest comes first. */
  get rules() {
    return this.#currentRules()
      .map((rule) => rule.text)
      .reverse();
  }

  toJSON() {
    return this.rules;
  }

  /**
   * Adds rules as toJSON gave them. Lines that are no rule are skipped.
   * @param {string | string[]} data
   */
  fromJSON(data) {
    const lines = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(lines) || lines.some((line) => typeof line !== 'string')) {
      throw ERR_INVALID_ARG_TYPE('data', ['string', 'string[]'], data);
    }
    for (const line of lines) {
      const [, kind, family, start, end, prefix] = RULE.exec(line) ?? [];
      if (kind === 'Address') this.addAddress(start, family);
      else if (kind === 'Range' && end) this.addRange(start, end, family);
      else if (kind === 'Subnet' && prefix) this.addSubnet(start, Number(prefix), family);
    }
  }

  /** @type {(depth: number, options: any) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return inspectAs('BlockList', { rules: this.rules }, depth, options);
  }

  [kClone]() {
    if (!this.#log) {
      this.#log = new (require('internal/net/shared_log').SharedLog)();
      for (const { text } of this.#rules.splice(0)) this.#log.append(text);
    }
    return { module: 'internal/net/block_list', revive: 'reviveBlockList', data: this.#log.memory };
  }
}

/** @type {(value: unknown, name: string) => void} */
function validateBlockList(value, name) {
  if (!BlockList.isBlockList(value)) throw ERR_INVALID_ARG_TYPE(name, 'net.BlockList', value);
}

module.exports = { BlockList, reviveBlockList, validateBlockList };
