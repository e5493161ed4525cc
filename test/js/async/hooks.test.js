'use strict';

const assert = require('node:assert');
const {
  AsyncResource,
  createHook,
  executionAsyncId,
  executionAsyncResource,
  triggerAsyncId,
} = require('node:async_hooks');
const fs = require('node:fs');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { run, test } = require('../support');

// The events of the first resource of that type that `start` makes.
async function lifeOf(wantedType, start) {
  const events = [];
  let wantedId;
  const note = (event) => (id) => id === wantedId && events.push(event);
  const hook = createHook({
    init(id, type) {
      if (type !== wantedType || wantedId !== undefined) return;
      wantedId = id;
      events.push('init');
    },
    before: note('before'),
    after: note('after'),
    destroy: note('destroy'),
  });
  await new Promise((resolve) => {
    hook.enable();
    start(resolve);
  });
  await nextTurn();
  await nextTurn();
  hook.disable();
  return events.join(' ');
}

const script = (source, ...flags) =>
  run([...flags, '-e', `const { AsyncResource, createHook, executionAsyncId } = require('async_hooks'); ${source}`]);

test('each kind of callback has the four events in order', async () => {
  for (const [type, start] of Object.entries({
    Timeout: (done) => setTimeout(done, 1),
    Immediate: (done) => setImmediate(done),
    TickObject: (done) => process.nextTick(done),
    Microtask: (done) => queueMicrotask(done),
    FSREQCALLBACK: (done) => fs.exists(__filename, done),
    FSREQPROMISE: (done) => fs.promises.stat(__filename).then(done),
  })) {
    assert.strictEqual(await lifeOf(type, start), 'init before after destroy', type);
  }
});

test('a cleared timer is destroyed without running', async () => {
  assert.strictEqual(await lifeOf('Timeout', (done) => done(clearTimeout(setTimeout(done, 1e6)))), 'init destroy');
});

test('a resource runs callbacks under its own ids', async () => {
  const resource = new AsyncResource('Mine', { triggerAsyncId: 42 });
  const describe = function (extra) {
    return [executionAsyncId(), triggerAsyncId(), executionAsyncResource(), this, extra];
  };
  const wanted = [resource.asyncId(), 42, resource, 'self', 1];
  assert.deepStrictEqual(resource.runInAsyncScope(describe, 'self', 1), wanted);
  assert.deepStrictEqual(resource.bind(describe).call('self', 1), wanted);
  assert.notStrictEqual(executionAsyncId(), resource.asyncId());
  const life = await lifeOf('Mine', (done) => {
    const mine = new AsyncResource('Mine');
    assert.throws(() => mine.runInAsyncScope(assert.fail));
    done(mine.emitDestroy());
  });
  assert.strictEqual(life, 'init before after destroy');
});

test('wrong arguments are refused', () => {
  assert.throws(() => createHook({ init: 1 }), { code: 'ERR_ASYNC_CALLBACK' });
  assert.throws(() => new AsyncResource(), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => new AsyncResource('a', -2), { code: 'ERR_INVALID_ASYNC_ID' });
});

test('a chained promise is triggered by its parent', async () => {
  const made = [];
  const hook = createHook({ init: (id, _type, trigger) => made.push({ id, trigger }) }).enable();
  const chained = Promise.resolve().then(() => [executionAsyncId(), triggerAsyncId()]);
  assert.deepStrictEqual(await chained, [made[1].id, made[0].id]);
  assert.strictEqual(made[1].trigger, made[0].id);
  hook.disable();
});

test('a promise that is older than the hook gets an id', () => {
  const { stdout } = script(`
    let entered;
    Promise.resolve().then(() => require('fs').writeSync(1, String(entered > 1 && entered === executionAsyncId())));
    createHook({ before(id) { entered = id; } }).enable();`);
  assert.strictEqual(stdout, 'true');
});

test('a collected resource is destroyed before the next immediate', () => {
  const { stdout } = script(
    `const destroyed = new Set();
     createHook({ destroy: (id) => destroyed.add(id) }).enable();
     const ids = [false, true].map((requireManualDestroy) => new AsyncResource('a', { requireManualDestroy }).asyncId());
     setImmediate(() => { gc(); setImmediate(() => console.log(ids.map((id) => destroyed.has(id)))); });`,
    '--expose-gc',
  );
  assert.strictEqual(stdout, '[ true, false ]\n');
});

test('a hook that throws ends the process, whatever listens', () => {
  const { status, stderr } = script(`
    process.on('uncaughtException', () => {});
    createHook({ init() { throw new Error('in hook'); } }).enable();
    setImmediate(() => {});`);
  assert.strictEqual(status, 1);
  assert.match(stderr, /^Error: in hook/);
});

test('a stack overflow under hooks can be caught', () => {
  for (const step of ['new Promise(() => {})', "new AsyncResource('a')"]) {
    const { stdout } = script(`
      createHook({ init() {} }).enable();
      const dive = () => { ${step}; dive(); };
      try { dive(); } catch (error) { console.log(error.name); }`);
    assert.strictEqual(stdout, 'RangeError\n', step);
  }
});
