// Seeded inputs, checked against plain models.
'use strict';

const assert = require('node:assert');
const http = require('node:http');
const net = require('node:net');
const { seeded, test } = require('../support.js');
const { talk, withServer } = require('./peers.js');

const below = seeded();
const pick = (list) => list[below(list.length)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test('field lines come back as they were sent', async () => {
  const NAMES = ['A', 'a', 'Ab', 'A-b', 'Age', 'age', 'Cookie', 'Set-Cookie', 'constructor', '0'];
  const VALUES = ['', 'x', 'a: b', 'two  words', '\xe9', 'a value of more than a few letters'];
  const blank = () => pick(['', ' ', '\t ']);
  const listener = ({ headers, rawHeaders }, response) =>
    response.end(JSON.stringify({ headers, rawHeaders }), 'latin1');
  await withServer(listener, async ({ port }) => {
    for (let round = 0; round < 100; round++) {
      const fields = [...times(below(6), () => [pick(NAMES), pick(VALUES)]), ['Host', 'a'], ['Connection', 'close']];
      const lines = fields.map(([name, value]) => `${name}:${blank()}${value}${blank()}\r\n`).join('');
      const groups = Map.groupBy(fields, ([name]) => name.toLowerCase());
      const merged = [...groups].map(([key, group]) => {
        const values = group.map(([, value]) => value);
        const special = new Map(Object.entries({ age: values[0], cookie: values.join('; '), 'set-cookie': values }));
        return [key, special.get(key) ?? values.join(', ')];
      });
      const answer = await talk(port, `GET / HTTP/1.1\r\n${lines}\r\n`);
      const expected = { headers: Object.fromEntries(merged), rawHeaders: fields.flat() };
      assert.deepStrictEqual(JSON.parse(answer.split('\r\n\r\n')[1]), expected, JSON.stringify(lines));
    }
  });
});

test('pipelined responses arrive whole and in order, however each is written', async () => {
  const WAYS = [
    (response, body) => response.end(body),
    (response, body) => response.end(Buffer.from(body)),
    (response, body) => response.writeHead(200).end(body),
    (response, body) => response.write(body, () => response.end()),
    (response, body) => setImmediate(() => response.end(body)),
    (response, body) => {
      response.setHeader('Content-Length', body.length).write(body);
      process.nextTick(() => response.end());
    },
  ];
  let bodies;
  const listener = ({ url }, response) => pick(WAYS)(response, bodies[url.slice(1)]);
  await withServer(listener, async ({ port }) => {
    for (let round = 0; round < 40; round++) {
      bodies = times(1 + below(12), (i) => `<${i}${'x'.repeat(pick([0, 10, 3000, 100_000]))}>`);
      const closing = (i) => (i === bodies.length - 1 ? 'Connection: close\r\n' : '');
      const answer = await talk(
        port,
        bodies.map((_, i) => `GET /${i} HTTP/1.1\r\nHost: a\r\n${closing(i)}\r\n`).join(''),
      );
      const responses = answer.split('HTTP/1.1 200 OK\r\n').slice(1);
      assert.strictEqual(responses.length, bodies.length);
      for (const [i, body] of bodies.entries()) {
        const [sized, chunked] = [`Content-Length: ${body.length}\r\n`, responses[i].includes('chunked')];
        const framed = chunked ? `${body.length.toString(16)}\r\n${body}\r\n0\r\n\r\n` : body;
        assert.ok(responses[i].endsWith(`\r\n\r\n${framed}`) && responses[i].includes(sized) !== chunked);
      }
    }
  });
});

const OCTETS = ['0', '1', '9', '25', '199', '255', '256', '00', '01', '', 'a', ' 1', '1000', '1\n'];
const quad = () => times(3 + below(3), () => OCTETS[below(1 + below(OCTETS.length))]).join('.');

test('isIPv4 takes four plain numbers up to 255', () => {
  for (const text of times(3000, quad)) {
    const parts = text.split('.');
    const expected = parts.length === 4 && parts.every((part) => `${Number(part)}` === part && part <= 255);
    assert.strictEqual(net.isIPv4(text), expected, text);
  }
});

test("a block list's rules survive JSON, and odd ones are skipped or refused", () => {
  const rule = () =>
    pick([`Address: IPv4 ${quad()}`, `Range: IPv4 ${quad()}-${quad()}`, `Subnet: IPv4 ${quad()}/${below(40)}`]);
  for (const text of times(1000, rule)) {
    const list = new net.BlockList();
    try {
      list.fromJSON([text]);
    } catch (error) {
      assert.match(error.code, /^ERR_(INVALID_ADDRESS|INVALID_ARG_VALUE|OUT_OF_RANGE)$/, text);
    }
    if (list.rules.length === 0) continue;
    assert.deepStrictEqual(list.toJSON(), [text]);
    assert.ok(list.check(text.split(/[ /-]/)[2]), text);
  }
});

test('an agent takes any NO_PROXY', () => {
  const rule = () => pick(['*', '*.', '.', '-', ':', ' ', 'a.test', quad(), `${quad()}-${quad()}`]);
  for (let round = 0; round < 200; round++) {
    const rules = times(below(4), rule);
    const agent = new http.Agent({ proxyEnv: { HTTP_PROXY: 'http://127.0.0.1:1', NO_PROXY: rules.join() } });
    agent.addRequest = () => {};
    const { path } = http.request({ agent, host: 'b.a.test' });
    const isExempt = rules.includes('*') || rules.includes('a.test');
    assert.strictEqual(path, isExempt ? '/' : 'http://b.a.test/', rules.join());
  }
});
