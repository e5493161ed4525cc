'use strict';

const assert = require('node:assert');
const querystring = require('node:querystring');
const url = require('node:url');
const { run, tempDir, test } = require('../support.js');

test('parsing gives the canonical form', () => {
  const web = 'http://u:p@host:81/a/b?q#f';
  for (const [input, base, href] of [
    ['HTTP://Example.COM:80', undefined, 'http://example.com/'],
    [" \thttps:\\\\a\n.b/x/%2e%2E/y z?'é#`", undefined, 'https://a.b/y%20z?%27%C3%A9#%60'],
    ['http://0x7f.1/', undefined, 'http://127.0.0.1/'],
    ['http://[0:0::ffff:1.2.3.4]:8/', undefined, 'http://[::ffff:102:304]:8/'],
    ['http://Bücher.example/', undefined, 'http://xn--bcher-kva.example/'],
    ['db://a@b:c d@Host:05432', undefined, 'db://a%40b:c%20d@Host:5432'],
    ['data:text ?x', undefined, 'data:text%20?x'],
    ['x:/.//y', undefined, 'x:/.//y'],
    ['file://localhost/C|/../a', undefined, 'file:///C:/a'],
    ['/a', 'file:///C:/b', 'file:///C:/a'],
    ['../../../c', web, 'http://u:p@host:81/c'],
    ['./c/.', web, 'http://u:p@host:81/a/c/'],
    ['', web, 'http://u:p@host:81/a/b?q'],
    ['?r', web, 'http://u:p@host:81/a/b?r'],
    ['//other', web, 'http://other/'],
    ['http:c', web, 'http://u:p@host:81/a/c'],
    ['#g', 'mailto:a', 'mailto:a#g'],
    ['a', 'mailto:a', undefined],
    ['http://a:65536/', undefined, undefined],
    ['http://1.2.3.256/', undefined, undefined],
    ['http://a b/', undefined, undefined],
    ['http://xn--a.é/', undefined, undefined],
    ['http://ok/', 'bad', undefined],
  ]) {
    assert.strictEqual(URL.parse(input, base)?.href, href, input);
  }
  assert.throws(() => new URL('a', 'b'), { code: 'ERR_INVALID_URL', input: 'a', base: 'b' });
});

test('any href parses to itself, however it was first written', () => {
  const pieces = ['/', '//', 'a', 'B.c', '.', '..', '?', '#', '@', ':8', '%2e', '\\', ' ', 'é', '[::1]', '1.2', '^'];
  let seed = 1;
  const pick = (list) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return list[(seed >>> 8) % list.length];
  };
  for (let i = 0; i < 5000; i++) {
    const input =
      pick(['http://h', 'https://', 'file:///', 'x://', '']) + [1, 2, 3, 4].map(() => pick(pieces)).join('');
    const href = URL.parse(input, 'http://h/a/b')?.href;
    if (href === undefined) continue;
    assert.strictEqual(new URL(href).href, href, input);
    // A tab is ignored, but keeps the text from passing as canonical.
    assert.strictEqual(new URL(`\t${input}`, 'http://h/a/b').href, href, input);
  }
});

test('a very long URL parses', () => {
  const path = '/a b/../c'.repeat(200_000);
  assert.strictEqual(new URL(`http://h${path}`).pathname, '/c'.repeat(200_000));
});

test('each part can be read and assigned', () => {
  const link = new URL('https://u:p@[::1]:8/a?b#c');
  const { origin, username, password, hostname, port, pathname, search, hash } = link;
  assert.deepStrictEqual(
    [origin, username, password, hostname, port, pathname, search, hash],
    ['https://[::1]:8', 'u', 'p', '[::1]', '8', '/a', '?b', '#c'],
  );
  Object.assign(link, { username: 'a@', password: '', host: 'H:80x', pathname: 'x?', search: '?#', hash: '' });
  assert.strictEqual(link.href, 'https://a%40@h:80/x%3F?%23');
  Object.assign(link, { protocol: 'http', hostname: 'not valid', port: '99999' });
  assert.strictEqual(link.href, 'http://a%40@h/x%3F?%23');
});

test('a URL and its parameters follow each other', () => {
  const link = new URL('http://h/?b=1&a=x+y&b=%E2%82%AC#f');
  const params = link.searchParams;
  assert.deepStrictEqual(params.getAll('b'), ['1', '€']);
  params.set('b', '~ &');
  params.sort();
  assert.strictEqual(link.href, 'http://h/?a=x+y&b=%7E+%26#f');
  link.search = 'c';
  assert.deepStrictEqual([...params], [['c', '']]);
  params.delete('c');
  assert.strictEqual(link.href, 'http://h/#f');
  assert.throws(() => new URLSearchParams([['a']]), { code: 'ERR_INVALID_TUPLE' });
});

test('paths and file URLs convert both ways', () => {
  assert.strictEqual(url.pathToFileURL('/a b/é#?%/').href, 'file:///a%20b/%C3%A9%23%3F%25/');
  assert.strictEqual(url.fileURLToPath('file:///a%20b/%C3%A9'), '/a b/é');
  assert.throws(() => url.fileURLToPath('file:///a%2Fb'), { code: 'ERR_INVALID_FILE_URL_PATH' });
});

test('the legacy API parses, formats and resolves', () => {
  process.noDeprecation = true;
  const parsed = url.parse('HTTP://a%20b@Host:80/p q?x=1&x=2#h', true);
  assert.deepStrictEqual([parsed.auth, parsed.host, parsed.path], ['a b', 'host:80', '/p%20q?x=1&x=2']);
  assert.deepStrictEqual(parsed.query.x, ['1', '2']);
  assert.strictEqual(
    url.format({ protocol: 'https', hostname: '::1', pathname: 'a#', query: { b: 1 } }),
    'https://[::1]/a%23?b=1',
  );
  assert.strictEqual(url.format(new URL('http://u@é.fr/?a#b'), { unicode: true, auth: false }), 'http://é.fr/?a#b');
  assert.strictEqual(url.resolve('a/b', '../../c'), '../c');
  assert.strictEqual(url.resolve('http://u@h/a/b', '//g/c'), 'http://g/c');
});

test('querystring keeps repeated keys and survives bad escapes', () => {
  assert.deepStrictEqual({ ...querystring.parse('a=1&a=%E9&b=x+y&&c') }, { a: ['1', '\ufffd'], b: 'x y', c: '' });
  assert.deepStrictEqual({ ...querystring.parse('a:1;b:2', ';', ':', { maxKeys: 1 }) }, { a: '1' });
  assert.strictEqual(querystring.stringify({ a: [1, 'é '], b: null, c: [] }), 'a=1&a=%C3%A9%20&b=');
});

test('punycode converts labels and names', () => {
  const punycode = require('node:punycode');
  assert.strictEqual(punycode.encode('A.ü-b'), 'A.-b-1ra');
  assert.strictEqual(punycode.decode('A.-b-1ra'), 'A.ü-b');
  assert.strictEqual(punycode.toASCII('é@日本語。jp'), 'é@xn--wgv71a119e.jp');
  assert.strictEqual(url.domainToUnicode('XN--wgv71a119e.jp'), '日本語.jp');
});

test('a pattern matches and names its groups', () => {
  const pattern = new URLPattern('https://*.example.com/books/:id(\\d+){/:part}?');
  assert.deepStrictEqual([pattern.pathname, pattern.search], ['/books/:id(\\d+)/:part?', '*']);
  const { hostname, pathname } = pattern.exec('/books/12?x', 'https://a.b.example.com');
  assert.deepStrictEqual({ ...hostname.groups, ...pathname.groups }, { 0: 'a.b', id: '12', part: undefined });
  assert.strictEqual(pattern.test('https://a.example.com/books/x'), false);
  assert.throws(() => new URLPattern({ pathname: '/:a/:a' }), { code: 'ERR_INVALID_URL_PATTERN' });
});

test('deprecations are reported to an application, not for its packages', () => {
  const source = "require('punycode'); require('url').parse('/'); new Buffer(1);";
  const cwd = tempDir({ 'app.js': source, 'node_modules/old.js': source });
  assert.deepStrictEqual(run(['app.js'], { cwd }).stderr.match(/DEP\d+/g), ['DEP0040', 'DEP0169', 'DEP0005']);
  assert.strictEqual(run(['-r', 'old', '-e', '0'], { cwd }).stderr, '');
});

test("a pattern's search is encoded as that of an http URL", () => {
  const pattern = new URLPattern({ search: "name=o'hara" });
  assert.deepStrictEqual([pattern.search, pattern.test("https://example.com/?name=o'hara")], ['name=o%27hara', true]);
});
