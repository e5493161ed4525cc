// util.aborted: a promise of a signal's abort, which stops listening once a resource is collected.
'use strict';

const { addAbortListener } = require('internal/events/abort_listener');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateAbortSignal, validateObject } = require('internal/validators');

/** @type {FinalizationRegistry<WeakRef<any>>} */
const orphans = new FinalizationRegistry((listening) => listening.deref()?.[Symbol.dispose]());

/**
 * The listener keeps its own subscription alive, so the registry needs only a weak hold on the signal.
 * @type {(signal: any, resource: WeakRef<object>, resolve: (event: unknown) => void) => WeakRef<any>}
 */
function listen(signal, resource, resolve) {
  const subscription = addAbortListener(signal, (/** @type {unknown} */ event) => {
    orphans.unregister(weak);
    subscription[Symbol.dispose]();
    if (resource.deref() !== undefined) resolve(event);
  });
  const weak = new WeakRef(subscription);
  return weak;
}

/** @type {(signal: any, resource: object) => Promise<unknown>} */
async function aborted(signal, resource) {
  if (signal === undefined) throw ERR_INVALID_ARG_TYPE('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateObject(resource, 'resource', { allowArray: true, allowFunction: true });
  if (signal.aborted) return;
  const { promise, resolve } = Promise.withResolvers();
  const listening = listen(signal, new WeakRef(resource), resolve);
  orphans.register(resource, listening, listening);
  return promise;
}

module.exports = { aborted };
