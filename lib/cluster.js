// node:cluster. A process is a worker if its parent gave it an id.
'use strict';

module.exports = Object.hasOwn(process.env, 'NODE_UNIQUE_ID')
  ? require('internal/cluster/member')
  : require('internal/cluster/primary');
