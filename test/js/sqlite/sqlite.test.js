'use strict';

const assert = require('node:assert');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { backup, constants, DatabaseSync } = require('node:sqlite');
const { run, tempDir, test } = require('../support.js');

function database(options = {}, path = ':memory:') {
  const db = new DatabaseSync(path, { returnArrays: true, ...options });
  db.exec('create table t(id integer primary key, v)');
  return db;
}

const first = (db, sql, ...values) => db.prepare(sql).get(...values)[0];

test('values keep their type and content', () => {
  const db = database();
  for (const value of [null, 1.5, '', 'a\0é😀', 'x'.repeat(1e6), new Uint8Array(0), new Uint8Array([0, 255])]) {
    assert.deepStrictEqual(first(db, 'select ?', value), value);
  }
  const huge = db.prepare('select ?');
  assert.throws(() => huge.get(2n ** 53n), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => huge.get(2n ** 63n), { code: 'ERR_INVALID_ARG_VALUE' });
  huge.setReadBigInts(true);
  assert.deepStrictEqual(huge.get(-(2n ** 63n)), [-(2n ** 63n)]);
});

test('parameters are named or in order, and do not carry over', () => {
  const statement = database().prepare('select :a, ?, $b');
  assert.deepStrictEqual(statement.get({ a: 1, $b: 3 }, 2), [1, 2, 3]);
  assert.deepStrictEqual(statement.get(), [null, null, null]);
  assert.throws(() => statement.get({ c: 1 }), { message: "Unknown named parameter 'c'" });
  assert.throws(() => statement.get(1, 2), { errcode: 25 });
});

test('rows follow the schema as it changes', () => {
  const db = database({ returnArrays: false });
  assert.deepStrictEqual(db.prepare('insert into t values(7, 1)').run(), { changes: 1, lastInsertRowid: 7 });
  const select = db.prepare('select * from t');
  assert.deepStrictEqual(select.all(), [{ __proto__: null, id: 7, v: 1 }]);
  db.exec('alter table t add column __proto__ default 2');
  assert.deepStrictEqual(Object.entries(select.get()).flat(), ['id', 7, 'v', 1, '__proto__', 2]);
  assert.throws(() => db.exec('insert into t(id) values(7)'), { code: 'ERR_SQLITE_ERROR', errcode: 1555 });
});

test('an iterator is lazy, and ends with the next execution', () => {
  const counting = database().prepare(
    'with recursive n(i) as (select 1 union all select i + 1 from n) select i from n',
  );
  assert.deepStrictEqual(counting.iterate().take(2).toArray(), [[1], [2]]);
  const iterator = counting.iterate();
  counting.get();
  assert.throws(() => iterator.next(), /iterator was invalidated/);
});

test('case folds only for ASCII', () => {
  assert.deepStrictEqual(database().prepare("select upper('éa'), lower('ÉA'), 'é' like 'É', 'a' like 'A'").get(), [
    'éA',
    'Éa',
    0,
    1,
  ]);
});

test('functions may query, and cannot pull the database from under themselves', () => {
  const db = database();
  db.function('twice', (text) => first(db, 'select ?1 || ?1', text));
  assert.deepStrictEqual(db.prepare("select 'a', twice('b') union all select 'c', twice('d')").all().flat(), [
    'a',
    'bb',
    'c',
    'dd',
  ]);
  db.function('shut', () => db.close());
  assert.throws(() => first(db, 'select shut()'), { code: 'ERR_INVALID_STATE' });
  const again = () => statement.get();
  db.function('again', again);
  const statement = db.prepare('select again()');
  assert.throws(again, { message: 'statement is already being executed' });
  db.close();
  assert.throws(again, { message: 'statement has been finalized' });
});

test('aggregates group and slide', () => {
  const db = database();
  db.exec('insert into t(v) values(1), (2), (3), (4)');
  db.aggregate('total', { start: 0, step: (sum, v) => sum + v, inverse: (sum, v) => sum - v });
  assert.deepStrictEqual(db.prepare('select total(v) from t group by v % 2').all().flat(), [6, 4]);
  assert.deepStrictEqual(db.prepare('select total(v) over (rows 1 preceding) from t').all().flat(), [1, 3, 5, 7]);
});

test('an authorizer hides and denies', () => {
  const db = database();
  db.exec('insert into t values(1, 2)');
  db.setAuthorizer((action, _table, column) => {
    if (action === constants.SQLITE_DELETE) return constants.SQLITE_DENY;
    return column === 'v' ? constants.SQLITE_IGNORE : constants.SQLITE_OK;
  });
  assert.deepStrictEqual(db.prepare('select * from t').get(), [1, null]);
  assert.throws(() => db.exec('delete from t'), /not authorized/);
});

test('changes, images and backups copy a database', async () => {
  const [from, patched, restored] = [database(), database(), database()];
  const session = from.createSession();
  const sql = from.createTagStore(1);
  sql.run`insert into t values(1, ${"it's"})`;
  assert.deepStrictEqual(
    [patched.applyChangeset(session.changeset()), patched.applyChangeset(session.changeset())],
    [true, false],
  );
  restored.deserialize(from.serialize());
  const path = join(tempDir(), 'copy é.db');
  assert.strictEqual(await backup(from, path, { rate: 1 }), 2);
  for (const db of [patched, restored, new DatabaseSync(path, { readOnly: true, returnArrays: true })]) {
    assert.strictEqual(first(db, 'select v from t'), "it's");
  }
});

test('SQL reaches only the files that are granted', () => {
  const [granted, other] = [tempDir(), tempDir()];
  const program = `
    const { DatabaseSync } = require('node:sqlite');
    const [granted, other] = process.argv.slice(1);
    const db = new DatabaseSync(granted + '/a.db');
    db.exec("create table t(v); vacuum; attach '" + granted + "/b.db' as b");
    for (const reach of [
      () => new DatabaseSync(other + '/c.db'),
      () => new DatabaseSync('file:' + encodeURI(other) + '/c.db?mode=rwc'),
      () => db.exec("attach '" + other + "/c.db' as c"),
      () => db.prepare('attach ? as c').run(other + '/c.db'),
      () => db.prepare('vacuum into ?').run(other + '/c.db'),
    ]) require('node:assert').throws(reach);`;
  const { status, stderr } = run([
    '--permission',
    `--allow-fs-read=${granted}`,
    `--allow-fs-write=${granted}`,
    '-e',
    program,
    granted,
    other,
  ]);
  assert.strictEqual(status, 0, stderr);
  assert.strictEqual(existsSync(join(other, 'c.db')), false);
});
