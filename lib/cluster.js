// node:cluster. A process is a worker if its parent gave it an id.
'use strict';

module.exports =
  process.env.NODE_UNIQUE_ID === undefined ? require('internal/cluster/primary') : require('internal/cluster/member');
