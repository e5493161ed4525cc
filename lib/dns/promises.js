// node:dns/promises: name resolution, with promises.
'use strict';

const { codes } = require('internal/dns/errors');
const system = require('internal/dns/lookup');
const { PromiseResolver, defaultResolverFunctions } = require('internal/dns/resolver');
const { ERR_MISSING_ARGS } = require('internal/errors');
const { validateString } = require('internal/validators');

/** @type {(hostname: string, options?: any) => Promise<unknown>} */
function lookup(hostname, options) {
  if (hostname) validateString(hostname, 'hostname');
  const settings = system.readLookupOptions(options);
  return new Promise((resolve, reject) => {
    system.findAddresses(hostname, settings, (error, found) => {
      if (error) reject(error);
      else resolve(settings.all ? found : found[0]);
    });
  });
}

/** @type {(address: string, port: number) => Promise<unknown>} */
function lookupService(address, port) {
  if (arguments.length !== 2) throw ERR_MISSING_ARGS('address', 'port');
  const number = system.validateService(address, port);
  return new Promise((resolve, reject) => {
    system.findService(address, number, (error, hostname, service) => {
      if (error) reject(error);
      else resolve({ hostname, service });
    });
  });
}

module.exports = {
  lookup,
  lookupService,
  Resolver: PromiseResolver,
  getDefaultResultOrder: system.getDefaultResultOrder,
  setDefaultResultOrder: system.setDefaultResultOrder,
  ...codes,
  ...defaultResolverFunctions(PromiseResolver),
};
