'use strict';

const assert = require('node:assert');
const { createSecretKey } = require('node:crypto');
const { seeded, test } = require('../support.js');

const below = seeded();

function holds(assertion, actual, expected) {
  try {
    assertion(actual, expected);
    return true;
  } catch (error) {
    assert.strictEqual(error.code, 'ERR_ASSERTION');
    return false;
  }
}

// Tries every way to give each expected item an actual one.
const canPair = (assertion, actual, [item, ...rest]) =>
  item === undefined ||
  actual.some((each, i) => holds(assertion, each, item) && canPair(assertion, actual.toSpliced(i, 1), rest));

test('sets and maps match whenever their members can be paired', () => {
  const member = () => [{}, { a: 0 }, { a: '' }, { a: '0' }, { a: 0, b: 1 }, { b: 1 }][below(6)];
  const asMap = (items) => new Map(items.map((item) => [{}, item]));
  for (let round = 0; round < 300; round++) {
    const length = 1 + below(4);
    const [actual, expected] = [Array.from({ length }, member), Array.from({ length }, member)];
    if (below(2)) expected[below(length)] = actual[below(length)];
    for (const assertion of [assert.deepEqual, assert.deepStrictEqual, assert.partialDeepStrictEqual]) {
      const want = canPair(assertion, actual, expected);
      const context = `${assertion.name} of ${JSON.stringify([actual, expected])}`;
      assert.strictEqual(holds(assertion, asMap(actual), asMap(expected)), want, context);
      assert.strictEqual(holds(assertion, new Set(structuredClone(actual)), new Set(expected)), want, context);
    }
  }
});

test('members in the same order, or in its reverse, are each compared a few times', () => {
  let reads = 0;
  const members = () =>
    Array.from({ length: 500 }, (_, i) => ({
      get id() {
        reads++;
        return i;
      },
    }));
  assert.deepStrictEqual(new Set(members()), new Set(members()));
  assert.deepStrictEqual(new Set(members()), new Set(members().reverse()));
  assert.ok(reads <= 6 * 500, `${reads} reads`);
});

test('what is out of sight is compared', () => {
  assert.notDeepStrictEqual([0], [-0]);
  // biome-ignore lint/suspicious/noSparseArray: the hole is what differs
  assert.notDeepStrictEqual([1, , 2], [1, undefined, 2]);
  assert.notDeepEqual(createSecretKey('a', 'utf8'), createSecretKey('b', 'utf8'));
  assert.notDeepStrictEqual(Object.create(null), {});
});

test('a large set of lookalikes with one difference is unequal', () => {
  const members = (first) => new Set(Array.from({ length: 20_000 }, (_, i) => ({ id: i === 0 ? first : 0 })));
  assert.notDeepEqual(members(1), members(0));
});
