// How the servers and UDP sockets of a cluster's worker get their handles from the primary.
'use strict';

module.exports = {
  /**
   * The cluster module, which sets this in a worker. Its _getServer(owner, query, callback) answers
   * with a status and a handle.
   * @type {any}
   */
  cluster: undefined,
};
