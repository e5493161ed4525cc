// Ties a Go resource to the life of a JavaScript object.
'use strict';

const { dispose } = binding('core');

/** @type {FinalizationRegistry<number> | undefined} */
let registry;

/**
 * Disposes of the resource once its owner is collected. Disposing of it earlier is harmless.
 * @param {object} owner
 * @param {number} id
 * @returns {number} the id
 */
function disposeWith(owner, id) {
  registry ??= new FinalizationRegistry(dispose);
  registry.register(owner, id);
  return id;
}

module.exports = { dispose, disposeWith };
