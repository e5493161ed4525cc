// What a hot emitter needs to know to call its only listener without emit().
'use strict';

/** On an emitter: whether the promises that its listeners return are watched. */
const kCapture = Symbol('kCapture');

/** node:events leaves its own emit() here, since programs replace the one on the prototype. */
const original = { emit: /** @type {Function | undefined} */ (undefined) };

/** @type {(emitter: any) => boolean} whether emit() would do nothing but call the listeners */
const emitsPlainly = (emitter) => emitter.emit === original.emit && !emitter[kCapture];

module.exports = { emitsPlainly, kCapture, original };
