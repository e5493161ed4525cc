// The sockets that the primary holds for its workers, in the two ways of sharing one.
'use strict';

const { createServerHandle } = require('internal/net/listen');

/** @typedef {import('internal/cluster/link').Link} Link */

const DEFAULT_BACKLOG = 511;
const READ_BY_ALL = 0o444;
const WRITE_BY_ALL = 0o222;

/** @param {any} query */
const isDatagram = (query) => query.addressType === 'udp4' || query.addressType === 'udp6';

/** Every worker gets a copy of the socket, and the kernel picks among them. */
class SharedListener {
  /** @type {Set<Link>} */
  members = new Set();
  /** @type {any} */
  handle;
  errno = 0;
  /** What the first worker's server wants the others to know, such as its TLS ticket keys. */
  data;

  /** @param {any} query */
  constructor(query) {
    const { address, port, addressType, fd, flags, readableAll, writableAll } = query;
    /** @type {Function} */
    const create = isDatagram(query) ? require('internal/dgram/handle').createSocketHandle : createServerHandle;
    const made = create(address, port, addressType, fd, flags);
    if (typeof made === 'number') this.errno = made;
    else this.handle = made;
    const bits = (readableAll ? READ_BY_ALL : 0) | (writableAll ? WRITE_BY_ALL : 0);
    if (bits !== 0) this.handle?.addPermissions?.(bits);
    this.data = query.data;
  }

  /**
   * Returns what to tell the worker.
   * @param {Link} link
   * @returns {{ handle?: any, sockname?: object }}
   */
  add(link) {
    this.members.add(link);
    return { handle: this.handle };
  }

  /** @param {Link} link */
  remove(link) {
    if (this.members.delete(link) && this.members.size === 0) this.close();
  }

  close() {
    this.handle?.close();
  }
}

/** The primary accepts each connection, and passes it to the worker that has waited longest. */
class RoundRobinListener extends SharedListener {
  #key;
  /** @type {Set<Link>} */
  #idle = new Set();
  /** @type {Set<any>} */
  #waiting = new Set();
  /**
   * The connection that each busy worker has been offered.
   * @type {Map<Link, any>}
   */
  #offered = new Map();

  /**
   * @param {any} query
   * @param {string} key
   */
  constructor(query, key) {
    super(query);
    this.#key = key;
    if (this.handle === undefined) return;
    this.handle.onconnection = (/** @type {number} */ status, /** @type {any} */ connection) => {
      if (status === 0) this.#waiting.add(connection);
      this.#distribute();
    };
    this.errno = this.handle.listen(query.backlog || DEFAULT_BACKLOG);
    if (this.errno !== 0) this.close();
  }

  /** @param {Link} link */
  add(link) {
    super.add(link);
    this.#idle.add(link);
    const sockname = {};
    return this.handle.getsockname(sockname) === 0 ? { sockname } : {};
  }

  /** @param {Link} link */
  remove(link) {
    this.#idle.delete(link);
    super.remove(link);
  }

  /**
   * Drops the connection that a worker may have taken before it went away.
   * @param {Link} link
   */
  abandon(link) {
    this.#offered.get(link)?.close();
    this.#offered.delete(link);
  }

  close() {
    super.close();
    for (const connection of this.#waiting) connection.close();
    this.#waiting.clear();
  }

  #distribute() {
    while (this.#idle.size > 0 && this.#waiting.size > 0) {
      const [link] = this.#idle;
      const [connection] = this.#waiting;
      this.#idle.delete(link);
      this.#waiting.delete(connection);
      this.#offered.set(link, connection);
      link.send({ act: 'newconn', key: this.#key }, connection, ({ accepted }) => {
        this.#offered.delete(link);
        if (accepted || this.members.size === 0) connection.close();
        else this.#waiting.add(connection);
        if (this.members.has(link)) this.#idle.add(link);
        this.#distribute();
      });
    }
  }
}

module.exports = { RoundRobinListener, SharedListener, isDatagram };
