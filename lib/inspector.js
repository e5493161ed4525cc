// node:inspector. nodus has no inspector: packages may load this and ask for its URL, and any use throws.
'use strict';

const EventEmitter = require('events');
const { ERR_NOT_SUPPORTED } = require('internal/errors');

function unsupported() {
  throw ERR_NOT_SUPPORTED('the inspector');
}

class Session extends EventEmitter {
  connect() {
    unsupported();
  }

  connectToMainThread() {
    unsupported();
  }

  post() {
    unsupported();
  }

  /** A session is never connected. */
  disconnect() {}
}

module.exports = { Session, close() {}, open: unsupported, url: () => undefined, waitForDebugger: unsupported };
