// Closes the descriptors of objects that were collected while open.
'use strict';

const { ops } = require('internal/fs/jobs');

/**
 * Register an object as its own token.
 * @type {FinalizationRegistry<{ fd: number, complain: () => void }>}
 */
const abandoned = new FinalizationRegistry(({ fd, complain }) => {
  try {
    ops.closeFile.sync(fd);
  } finally {
    complain();
  }
});

module.exports = { abandoned };
