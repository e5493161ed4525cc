// node:async_hooks. Loading it changes nothing: tracking begins with the first store, hook or resource.
'use strict';

const { defineLazyExports } = require('internal/lazy');
const { currentScope, tracking } = require('internal/async_scope');
const { AsyncLocalStorage } = require('internal/async_hooks/local_storage');
const { AsyncResource } = require('internal/async_hooks/resource');

const TOP_LEVEL_RESOURCE = {};

/** @param {object} callbacks */
function createHook(callbacks) {
  return new (require('internal/async_hooks/hook').AsyncHook)(callbacks);
}

function executionAsyncId() {
  tracking.active = true;
  return currentScope()?.asyncId ?? tracking.outermostId;
}

function triggerAsyncId() {
  tracking.active = true;
  return currentScope()?.triggerAsyncId ?? 0;
}

function executionAsyncResource() {
  tracking.active = true;
  return currentScope()?.resource ?? TOP_LEVEL_RESOURCE;
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  createHook,
  executionAsyncId,
  executionAsyncResource,
  triggerAsyncId,
};
defineLazyExports(module.exports, 'internal/async_hooks/providers', ['asyncWrapProviders']);
