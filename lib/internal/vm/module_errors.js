// The errors of node:vm's modules.
'use strict';

const { defineError } = require('internal/errors');

module.exports = {
  ERR_MODULE_LINK_MISMATCH: defineError('ERR_MODULE_LINK_MISMATCH', TypeError, (message) => message),
  ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG: defineError(
    'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG',
    TypeError,
    'A dynamic import callback was invoked without --experimental-vm-modules',
  ),
  ERR_VM_MODULE_ALREADY_LINKED: defineError('ERR_VM_MODULE_ALREADY_LINKED', Error, 'Module has already been linked'),
  ERR_VM_MODULE_CACHED_DATA_REJECTED: defineError(
    'ERR_VM_MODULE_CACHED_DATA_REJECTED',
    Error,
    'cachedData buffer was rejected',
  ),
  ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA: defineError(
    'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA',
    Error,
    'Cached data cannot be created for a module which has been evaluated',
  ),
  ERR_VM_MODULE_DIFFERENT_CONTEXT: defineError(
    'ERR_VM_MODULE_DIFFERENT_CONTEXT',
    Error,
    'Linked modules must use the same context',
  ),
  ERR_VM_MODULE_LINK_FAILURE: defineError(
    'ERR_VM_MODULE_LINK_FAILURE',
    Error,
    /** @this {any} */ function (/** @type {string} */ message, /** @type {unknown} */ cause = undefined) {
      Object.assign(this, { cause });
      return message;
    },
  ),
  ERR_VM_MODULE_NOT_MODULE: defineError(
    'ERR_VM_MODULE_NOT_MODULE',
    Error,
    'Provided module is not an instance of Module',
  ),
  ERR_VM_MODULE_STATUS: defineError('ERR_VM_MODULE_STATUS', Error, (rule) => `Module status ${rule}`),
};
