// The child's end of a fork.
'use strict';

const { attachChannel } = require('internal/child_process/channel');

/** @param {unknown} name */
const needsChannel = (name) => name === 'message' || name === 'disconnect';

/**
 * The channel keeps the program alive only while it is listened to.
 * @type {(fd: number, serialization?: string) => void}
 */
function openChannel(fd, serialization) {
  attachChannel(process, fd, serialization);
  const { channel } = process;
  process.on('newListener', (/** @type {string} */ name) => needsChannel(name) && channel.refCounted());
  process.on('removeListener', (/** @type {string} */ name) => needsChannel(name) && channel.unrefCounted());
}

/** Takes what the parent left in the environment, which this process's own children must not inherit. */
function joinParent() {
  const { env } = process;
  openChannel(Number.parseInt(env.NODE_CHANNEL_FD, 10), env.NODE_CHANNEL_SERIALIZATION_MODE);
  delete env.NODE_CHANNEL_FD;
  delete env.NODE_CHANNEL_SERIALIZATION_MODE;
  if (env.NODE_UNIQUE_ID === undefined) return;
  require('cluster')._setupWorker();
  delete env.NODE_UNIQUE_ID;
}

module.exports = { joinParent, openChannel };
