// Arranges the arguments of a statement as one value for each of its parameters.
'use strict';

const { fitsInteger, isBytes, wrongState, wrongType, wrongValue } = require('internal/sqlite/arguments');

/** @type {(value: unknown, index: number) => unknown} */
function toParameter(value, index) {
  if (typeof value === 'number' || typeof value === 'string' || value === null || value === undefined) return value;
  if (typeof value === 'boolean') return value ? 1n : 0n;
  if (typeof value === 'bigint' && !fitsInteger(value)) throw wrongValue('BigInt value is too large to bind.');
  if (typeof value === 'bigint' || isBytes(value)) return value;
  throw wrongType(`Provided value cannot be bound to SQLite parameter ${index + 1}.`);
}

class Parameters {
  /** @type {Map<string, number>} */
  #byName = new Map();
  /** @type {Map<string, number> | undefined} */
  #byBareName;
  /**
   * The parameters that take arguments in order.
   * @type {number[]}
   */
  #anonymous = [];
  #count;

  /** @param {string[]} names */
  constructor(names) {
    this.#count = names.length;
    names.forEach((name, index) => {
      if (name !== '') this.#byName.set(name, index);
      if (name === '' || name.startsWith('?')) this.#anonymous.push(index);
    });
  }

  #bareNames() {
    const byBareName = new Map();
    for (const [name, index] of this.#byName) {
      const bare = name.slice(1);
      if (byBareName.has(bare)) {
        const other = this.#byName.keys().find((candidate) => candidate.slice(1) === bare);
        throw wrongState(
          `Cannot create bare named parameter '${bare}' because of conflicting names '${other}' and '${name}'.`,
        );
      }
      byBareName.set(bare, index);
    }
    return byBareName;
  }

  /**
   * @param {any[]} args perhaps an object of named values, and then anonymous ones
   * @param {{ allowBareNamedParameters: boolean, allowUnknownNamedParameters: boolean }} settings
   */
  arrange(args, settings) {
    const named = args[0];
    const hasNamed = typeof named === 'object' && named !== null && !isBytes(named);
    if (!hasNamed && this.#anonymous.length === this.#count) {
      for (let i = 0; i < args.length; i++) args[i] = toParameter(args[i], i);
      return args;
    }
    const values = new Array(this.#count).fill(null);
    if (hasNamed) this.#placeNamed(values, named, settings);
    for (let at = Number(hasNamed), next = 0; at < args.length; at++, next++) {
      // One too many is passed on, for SQLite to refuse.
      const index = this.#anonymous[next] ?? values.length;
      values[index] = toParameter(args[at], index);
    }
    return values;
  }

  /** @type {(values: unknown[], named: any, settings: any) => void} */
  #placeNamed(values, named, { allowBareNamedParameters, allowUnknownNamedParameters }) {
    if (allowBareNamedParameters) this.#byBareName ??= this.#bareNames();
    for (const name of Object.keys(named)) {
      const index = this.#byName.get(name) ?? (allowBareNamedParameters ? this.#byBareName.get(name) : undefined);
      if (index !== undefined) values[index] = toParameter(named[name], index);
      else if (!allowUnknownNamedParameters) throw wrongState(`Unknown named parameter '${name}'`);
    }
  }
}

module.exports = { Parameters };
