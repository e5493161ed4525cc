'use strict';

const assert = require('node:assert');
const { test } = require('../support.js');
const { build, collectUntil } = require('./build.js');

const addon = require(build('values.c'));

test('primitives cross both ways', () => {
  assert.deepStrictEqual(
    [undefined, null, true, 1, 's', Symbol(), {}, test, 1n].map(addon.typeOf),
    [0, 1, 2, 3, 4, 5, 6, 7, 9],
  );
  assert.deepStrictEqual([2 ** 32 + 5, -1.9, 2 ** 31, Number.NaN, 1e30].map(addon.toInt32), [5, -1, -(2 ** 31), 0, 0]);
  assert.strictEqual(addon.negate(2n ** 130n + 1n), -(2n ** 130n) - 1n);
  assert.strictEqual(addon.firstBytes('aé€x'), 'aé');
  assert.strictEqual(addon.nextDay(new Date(0)).toISOString(), '1970-01-02T00:00:00.000Z');
});

test('a wrong type is a status with a message', () => {
  assert.throws(() => addon.toInt32('1'), { code: 'ADDON', message: 'A number was expected' });
  assert.throws(() => addon.nextDay(0), { message: 'A date was expected' });
  assert.throws(() => addon.eventLoop(), { message: 'Unknown failure' });
  assert.strictEqual(addon.escapeTwice(), true);
});

test('properties, calls and scripts', () => {
  const object = { __proto__: { inherited: 1 }, from: 7 };
  assert.deepStrictEqual(addon.moveProperty(object, 'from'), ['moved', 'inherited']);
  assert.strictEqual(object.moved, 7);
  assert.strictEqual(
    addon.call((n) => n * 2, 21),
    42,
  );
  assert.strictEqual(addon.evaluate('6 * 7'), 42);
});

test('exceptions pass through an addon, or stop in it', () => {
  const error = new Error('thrown');
  const thrower = () => {
    throw error;
  };
  assert.throws(() => addon.call(thrower), error);
  assert.strictEqual(addon.catchFrom(thrower), error);
  assert.throws(() => addon.evaluate('('), SyntaxError);
  assert.throws(addon.throwRange, { name: 'RangeError', code: 'TOO_FAR' });
});

test('views are checked against their buffer', () => {
  const { buffer } = Float64Array.of(1, 2, 3);
  assert.deepStrictEqual(addon.floatsOver(buffer, 8, 2), Float64Array.of(2, 3));
  assert.throws(() => addon.floatsOver(buffer, 8, 3), { code: 'ERR_NAPI_INVALID_TYPEDARRAY_LENGTH' });
  assert.throws(() => addon.floatsOver(buffer, 4, 1), { code: 'ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT' });
  const bytes = Uint8Array.of(0, 1, 2);
  assert.deepStrictEqual(addon.invert(bytes.subarray(1)), Buffer.of(254, 253));
  assert.deepStrictEqual(bytes, Uint8Array.of(0, 254, 253));
});

test('a class wraps native data, and checks its receiver', () => {
  class Crate extends addon.Box {}
  assert.strictEqual(new Crate(2.5).content(), 2.5);
  assert.deepStrictEqual([new addon.Box(1), {}].map(addon.Box.isBox), [true, false]);
  assert.throws(() => addon.Box.prototype.content.call({}), TypeError);
});

test('collection finalizes wrappers, buffers and strings', async () => {
  assert.strictEqual(`${addon.externalBuffer()} ${addon.externalText()}`, 'lent café');
  assert.throws(() => structuredClone(0, { transfer: [addon.externalBuffer().buffer] }), { name: 'DataCloneError' });
  await collectUntil(() => addon.finalizedCount() === 5);
});

test('a reference holds its object until it is weak', async () => {
  addon.remember({ held: true });
  let rounds = 0;
  await collectUntil(() => ++rounds > 2);
  assert.strictEqual(addon.recall().held, true);
  addon.weaken();
  await collectUntil(() => addon.recall() === undefined);
});
