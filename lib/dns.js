// node:dns: name resolution, with callbacks.
'use strict';

const { codes } = require('internal/dns/errors');
const system = require('internal/dns/lookup');
const { CallbackResolver, defaultResolverFunctions } = require('internal/dns/resolver');
const { ERR_MISSING_ARGS } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { kPromisifyNames } = require('internal/util/promisify');
const { validateFunction, validateString } = require('internal/validators');

/** @type {(hostname: string, options: any, callback?: Function) => void} */
function lookup(hostname, options, callback) {
  if (hostname) validateString(hostname, 'hostname');
  const hasOptions = typeof options !== 'function';
  const done = hasOptions ? callback : options;
  validateFunction(done, 'callback');
  const settings = system.readLookupOptions(hasOptions ? options : undefined);
  system.findAddresses(hostname, settings, (error, found) => {
    if (error) done(error);
    else if (settings.all) done(null, found);
    else done(null, found[0].address, found[0].family);
  });
}

/** @type {(address: string, port: number, callback: any) => void} */
function lookupService(address, port, callback) {
  if (arguments.length !== 3) throw ERR_MISSING_ARGS('address', 'port', 'callback');
  const number = system.validateService(address, port);
  validateFunction(callback, 'callback');
  system.findService(address, number, callback);
}

Object.defineProperty(lookup, kPromisifyNames, { value: ['address', 'family'] });
Object.defineProperty(lookupService, kPromisifyNames, { value: ['hostname', 'service'] });

/** @type {Record<string, any>} */
const dns = {
  lookup,
  lookupService,
  Resolver: CallbackResolver,
  getDefaultResultOrder: system.getDefaultResultOrder,
  setDefaultResultOrder: system.setDefaultResultOrder,
  ...system.hintFlags,
  ...codes,
  ...defaultResolverFunctions(CallbackResolver),
};
defineLazy(dns, 'promises', () => require('dns/promises'));

module.exports = dns;
