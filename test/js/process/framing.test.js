// Seeded tests of what goes between processes: IPC messages, and the test runner's events.
'use strict';

const assert = require('node:assert');
const { fork, spawn } = require('node:child_process');
const { once } = require('node:events');
const { json } = require('node:stream/consumers');
const { run: runTests } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const v8 = require('node:v8');
const { seeded, tempDir, test } = require('../support.js');

const below = seeded();
const PIECES = ['a', '\n', '\r\n', '"', '\\', '\0', '\x1e', '\xe9', '\u2028', '\u{1f600}', '\ud800'];

const randomText = () => Array.from({ length: below(8) }, () => PIECES[below(PIECES.length)]).join('');

function randomValue(depth = 0) {
  const kind = below(depth > 2 ? 4 : 6);
  if (kind < 4) return [randomText(), below(1000) - 500, below(2) === 1, 'x'.repeat(below(30) ? 1 : 70000)][kind];
  const items = Array.from({ length: below(4) }, () => randomValue(depth + 1));
  return kind === 4 ? items : Object.fromEntries(items.map((item) => [`${randomText()}k`, item]));
}

const FRAMES = {
  json: (message) => Buffer.from(`${JSON.stringify(message)}\n`),
  advanced(message) {
    const body = v8.serialize(message);
    const length = Buffer.alloc(4);
    length.writeUInt32BE(body.length);
    return Buffer.concat([length, body]);
  },
};

const dir = tempDir({
  'echo.js': `process.on('message', (message) => process.send(message));`,
  'print.js': `const all = [];
    process.on('message', (message) => all.push(message)).on('disconnect', () => console.log(JSON.stringify(all))).send('ready');`,
  'noisy.js': `const { test } = require('node:test');
    const fs = require('node:fs');
    for (const { name, noise } of JSON.parse(fs.readFileSync(__dirname + '/cases.json'))) {
      test(name, () => {
        fs.writeSync(1, noise);
        throw new RangeError(name, { cause: new Map([[noise, 1n]]) });
      });
    }`,
});

for (const [serialization, frame] of Object.entries(FRAMES)) {
  test(`${serialization} messages come back whole and in order`, async () => {
    const sent = Array.from({ length: 2000 }, () => randomValue());
    const child = fork(`${dir}/echo.js`, { serialization });
    const received = [];
    child.on('message', (message) => received.push(message) === sent.length && child.disconnect());
    for (const message of sent) child.send(message);
    await once(child, 'exit');
    assert.deepStrictEqual(received, sent);
  });

  test(`${serialization} messages may be split at any byte`, async () => {
    const sent = Array.from({ length: 30 }, () => [randomText(), below(1000)]);
    const bytes = Buffer.concat(sent.map(frame));
    const env = { ...process.env, NODE_CHANNEL_FD: 3, NODE_CHANNEL_SERIALIZATION_MODE: serialization };
    const child = spawn(process.execPath, [`${dir}/print.js`], { env, stdio: ['ignore', 'pipe', 2, 'pipe'] });
    const socket = child.stdio[3];
    await once(socket, 'data');
    const printed = json(child.stdout);
    for (let at = 0, size; at < bytes.length; at += size) {
      size = 1 + below(9);
      socket.write(bytes.subarray(at, at + size));
      await sleep(1);
    }
    socket.end();
    assert.deepStrictEqual(await printed, sent);
  });
}

test("a test file's events arrive whole amid output that looks like them", async () => {
  const lookalikes = ['', '1', 'null', '[]', '["test:log"]', '["test:log",{"data":{"clone":"AA"}}]', '["test:pa'];
  const cases = Array.from({ length: 100 }, (_, i) => ({
    name: `${i}${randomText()}`,
    noise:
      `${randomText()}${below(2) ? `\0\x1enodus-test\x1e${lookalikes[below(lookalikes.length)]}\n` : ''}`.toWellFormed(),
  }));
  require('node:fs').writeFileSync(`${dir}/cases.json`, JSON.stringify(cases));
  const failures = [];
  let output = '';
  for await (const { type, data } of runTests({ files: [`${dir}/noisy.js`] })) {
    if (type === 'test:stdout') output += data.message;
    if (type !== 'test:fail') continue;
    const { cause } = data.details.error;
    assert.ok(cause instanceof RangeError && cause.message === data.name);
    failures.push({ name: data.name, noise: [...cause.cause.keys()][0] });
  }
  assert.deepStrictEqual(failures, cases);
  assert.strictEqual(output, cases.map(({ noise }) => noise).join(''));
});
