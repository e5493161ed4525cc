// process.allowedNodeEnvironmentFlags: a set that cannot change, and that knows each spelling of a flag.
'use strict';

const names = binding('process').environmentFlags();
const withoutDashes = new Set(names.map((name) => name.replace(/^-+/, '')));

class NodeEnvironmentFlagsSet extends Set {
  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}

  /** @param {unknown} flag */
  has(flag) {
    if (typeof flag !== 'string') return false;
    const name = flag.replaceAll('_', '-');
    return name.startsWith('-') ? names.includes(name.split('=')[0]) : withoutDashes.has(name);
  }

  get size() {
    return names.length;
  }

  /** @type {(callback: Function, receiver?: unknown) => void} */
  forEach(callback, receiver = undefined) {
    for (const name of names) callback.call(receiver, name, name, this);
  }
}

// The contents stay outside the set itself, where Set.prototype.add.call() could change them.
for (const method of ['entries', 'keys', 'values', Symbol.iterator]) {
  NodeEnvironmentFlagsSet.prototype[method] = () => new Set(names)[method]();
}

module.exports = { allowedNodeEnvironmentFlags: Object.freeze(new NodeEnvironmentFlagsSet()) };
