// Feeds each parser in the library seeded mutations of valid input. FUZZ_ROUNDS and FUZZ_SEED make a longer run.
'use strict';

const assert = require('node:assert');
const { createHash } = require('node:crypto');
const dns = require('node:dns');
const { once } = require('node:events');
const http2 = require('node:http2');
const { SourceMap } = require('node:module');
const net = require('node:net');
const path = require('node:path');
const querystring = require('node:querystring');
const readline = require('node:readline');
const repl = require('node:repl');
const { PassThrough } = require('node:stream');
const tls = require('node:tls');
const url = require('node:url');
const util = require('node:util');
const { run, seeded, test } = require('../support.js');

if (typeof EventSource === 'undefined') {
  process.exit(run(['--experimental-eventsource', '--no-warnings', __filename], { stdio: 'inherit' }).status ?? 1);
}

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 200);
const below = seeded();

const SPECIAL = [...'%\\/:;,=&?#@[](){}*+!-."\' \t\r\n\0\x1b\x7f\x80\xff09x\ud800', '%e9', '\u{1f600}', '..', 'xn--'];

function mutate(sample) {
  let text = sample;
  for (let edits = 1 + below(4); edits > 0; edits--) {
    const at = below(text.length + 1);
    const added = [SPECIAL[below(SPECIAL.length)], '', text.substr(below(text.length), below(12))][below(3)];
    text = text.slice(0, at) + added.repeat(below(20) ? 1 : 30) + text.slice(at + below(3));
  }
  return text;
}

// `parse` may throw only what `refusal` matches.
function fuzz(name, sample, parse, refusal = /$^/, rounds = ROUNDS) {
  test(name, async () => {
    await parse(sample);
    for (let round = 0; round < rounds; round++) {
      const input = mutate(sample);
      try {
        await parse(input);
      } catch (error) {
        assert.match(`${error.code} ${error.message}`, refusal, `${name} of ${JSON.stringify(input)}: ${error.stack}`);
      }
    }
  });
}

const isStable = (normalize) => (text) => assert.strictEqual(normalize(normalize(text)), normalize(text));
const ADDRESS = 'https://user:pw@b\xfccher.example:8080/a/./b/../c%20d?q=1&r=%C3%A9+x#top';

fuzz(
  'URL',
  ADDRESS,
  isStable((text) => new URL(text).href),
  /^ERR_INVALID_URL /,
);
fuzz('url.parse', ADDRESS, (text) => url.format(url.parse(text, true)), /^ERR_INVALID_(URL|ARG_VALUE) |URI malformed/);
fuzz(
  'URLSearchParams',
  ADDRESS,
  isStable((text) => new URLSearchParams(text).toString()),
);
fuzz(
  'querystring',
  ADDRESS,
  isStable((text) => querystring.stringify(querystring.parse(text.toWellFormed()))),
);
fuzz(
  'URLPattern',
  'http{s}?://:sub.example.com/books/:id(\\d+)/*?q=:q#*',
  (text) => new URLPattern(text).test('https://a.example.com/books/1/x?q=2'),
  /^ERR_INVALID_URL_PATTERN /,
);
fuzz(
  'MIME',
  'text/html; charset="utf-8"; a="b\\"c"',
  isStable((text) => `${new util.MIMEType(text)}`),
  /^ERR_INVALID_MIME/,
);
fuzz('POSIX paths', '/a/b/../c.txt', isStable(path.posix.normalize));
fuzz('Windows paths', '\\\\host\\share\\a\\..\\C:c.txt', (text) => path.win32.parse(path.win32.normalize(text)));
fuzz(
  'globs',
  'a/**/{b,c{1..3}}/[!d-f]*.@(js|+(ts))',
  (text) => path.matchesGlob('a/x/c2/g.js', text),
  /^ERR_(INVALID_ARG_VALUE|OUT_OF_RANGE) /,
);
fuzz(
  'parseArgs',
  '-vf x --file=y --no-v -- z',
  (text) => {
    const options = { v: { type: 'boolean', short: 'v' }, file: { type: 'string', short: 'f' } };
    util.parseArgs({ args: text.split(' '), options, allowPositionals: true, allowNegative: true });
  },
  /^ERR_PARSE_ARGS_/,
);
fuzz('source maps', 'AAAA,IAAIA;;ACCgB,oBAAD', (mappings) =>
  new SourceMap({ version: 3, sources: ['a', 'b'], names: ['n'], mappings }).findEntry(2, 5),
);
fuzz(
  'data URLs',
  'text/plain;charset=utf-8;base64,aGk%3D',
  async (text) => (await fetch(`data:${text}`)).text(),
  /fetch failed|Failed to parse URL/,
);
fuzz(
  'multipart forms',
  '--b\r\nContent-Disposition: form-data; name="a"; filename="f"\r\nContent-Type: text/plain\r\n\r\nhi\r\n--b--\r\n',
  (text) => new Response(text, { headers: { 'content-type': 'multipart/form-data; boundary=b' } }).formData(),
  /Failed to parse body as FormData/,
);
fuzz('keypresses', 'a\x1b[1;5C\x1bOP\x1b[200~b\x1b[201~\x1b[3~z', async (text) => {
  const input = new PassThrough();
  readline.emitKeypressEvents(input);
  let sequences = '';
  input.on('keypress', (_, key) => {
    sequences += key.sequence;
  });
  await once(input.end(text), 'end');
  assert.ok(text.toWellFormed().startsWith(sequences));
});

fuzz(
  'alternative names',
  'DNS:*.a.test, URI:"x\\u002c DNS:b.test", IP Address:2001:DB8:0:0:0:0:0:1, DNS:"c.test"',
  (subjectaltname) => assert.ok(tls.checkServerIdentity('other.example', { subjectaltname }) instanceof Error),
  /^ERR_TLS_CERT_ALTNAME_FORMAT /,
);
fuzz(
  'packed settings',
  '\0\x01\0\0\x10\0\0\x05\0\0@\0\0\x37\0\0\0\x09',
  isStable((text) => {
    const settings = http2.getUnpackedSettings(Buffer.from(text, 'latin1'), { validate: true });
    return http2.getPackedSettings(settings).toString('latin1');
  }),
  /^ERR_HTTP2_/,
);
fuzz(
  'name servers',
  '[2001:db8::1]:5353 192.0.2.1:53 fe80::1%lo',
  isStable((text) => {
    const resolver = new dns.Resolver();
    resolver.setServers(text.split(' '));
    return resolver.getServers().join(' ');
  }),
  /^ERR_INVALID_IP_ADDRESS /,
);
fuzz('the source of a failed assertion', '[")", /[(]/, `)` /* ) */][3]', (text) => {
  const source = `assert['ok'](0, undefined, () => [${text}])`;
  if (repl.isValidSyntax(source))
    assert.throws(() => new Function('assert', source)(assert), /\n {2}assert\['ok'\]\(0, /);
});
fuzz(
  'REPL input',
  'let a = await 1;\n{ b: `a\n`, a }\n/* c\n*/ (function f() {\n})\n',
  async (text) => {
    const output = new PassThrough().resume();
    await once(repl.start({ input: new PassThrough().end(text), output }), 'exit');
  },
  undefined,
  ROUNDS / 10,
);

// Answers one request with what `reply` makes of it, and hangs up.
async function serveOnce(reply, connect) {
  const server = net.createServer((socket) => {
    socket.on('error', () => {}).once('data', (request) => socket.end(reply(String(request)), 'latin1'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await connect(`http://127.0.0.1:${server.address().port}`);
  server.close();
}

fuzz(
  'WebSocket frames',
  '\x01\x02hi\x89\x01p\x80\x01!\x82\x7e\x00\x03abc\xc1\x04\xca\xc8\x04\x00\x88\x04\x03\xe8ok',
  (frames) =>
    serveOnce(
      (request) => {
        const key = /sec-websocket-key: (\S+)/i.exec(request)[1];
        const accept = createHash('sha1').update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest('base64');
        const fields = `Sec-WebSocket-Accept: ${accept}\r\nSec-WebSocket-Extensions: permessage-deflate`;
        return `HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\n${fields}\r\n\r\n${frames}`;
      },
      async (address) => {
        const socket = new WebSocket(address);
        await Promise.all([once(socket, 'open'), new Promise((resolve) => socket.addEventListener('close', resolve))]);
      },
    ),
  undefined,
  ROUNDS / 4,
);

fuzz(
  'event streams',
  '\xef\xbb\xbf: note\r\nevent: message\nid: 1\rretry: 5000\ndata: a\ndata\n\ndata:b\r\n\r\n',
  (events) =>
    serveOnce(
      () => `HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n${events}`,
      async (address) => {
        const source = new EventSource(address);
        await new Promise((resolve) => source.addEventListener('error', resolve));
        source.close();
      },
    ),
  undefined,
  ROUNDS / 4,
);
