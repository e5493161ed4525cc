'use strict';

const assert = require('node:assert');
const { transcode } = require('node:buffer');
const { StringDecoder } = require('node:string_decoder');
const { test } = require('../support.js');

test('text of every length survives each encoding', () => {
  for (const piece of ['plain ', 'café ', 'a€', 'long enough to pass a whole block, then 😀']) {
    for (const length of [0, 1, 2, 3, 12, 13, 25, 47, 49, 65, 255, 257, 5000, 200_000]) {
      const text = piece.repeat(length).slice(0, length).toWellFormed();
      const bytes = Buffer.from(text);
      assert.strictEqual(bytes.length, Buffer.byteLength(text));
      assert.strictEqual(bytes.toString(), text);
      assert.strictEqual(bytes.toString('latin1'), unescape(encodeURIComponent(text)));
      assert.strictEqual(bytes.toString('base64'), new Uint8Array(bytes).toBase64());
      assert.deepStrictEqual(new TextEncoder().encode(text), new Uint8Array(bytes));
      for (const name of ['hex', 'base64', 'base64url', 'latin1']) {
        assert.deepStrictEqual(Buffer.from(bytes.toString(name), name), bytes, `${name} of ${length}`);
      }
    }
  }
});

test('malformed input is forgiven', () => {
  assert.strictEqual(Buffer.from('YW Jj\nZA=x', 'base64').toString(), 'abcd');
  assert.strictEqual(Buffer.from('61zz62', 'hex').toString(), 'a');
  const long = 'é'.repeat(300);
  assert.strictEqual(Buffer.concat([Buffer.from(long), Buffer.of(0xe2, 0x82, 0x41)]).toString(), `${long}\ufffdA`);
  assert.strictEqual(Buffer.from(`${long}\ud800`).toString(), `${long}\ufffd`);
});

test('a write stops at a whole character and touches nothing beyond', () => {
  const bytes = Buffer.alloc(1000, '-');
  assert.strictEqual(bytes.write('€'.repeat(300), 1, 500), 498);
  assert.strictEqual(bytes.toString(), `-${'€'.repeat(166)}${'-'.repeat(501)}`);
  assert.deepStrictEqual(new TextEncoder().encodeInto('a😀b', new Uint8Array(5)), { read: 3, written: 5 });
});

test('decoders join characters that are split at any byte', () => {
  for (const name of ['utf-8', 'utf-16le']) {
    const bytes = [...Buffer.from('\ufeffaé€😀', name)].map((byte) => Buffer.of(byte));
    const web = new TextDecoder(name, { fatal: true });
    assert.strictEqual(bytes.map((byte) => web.decode(byte, { stream: true })).join('') + web.decode(), 'aé€😀');
    const plain = new StringDecoder(name);
    assert.strictEqual(bytes.map((byte) => plain.write(byte)).join('') + plain.end(), '\ufeffaé€😀');
  }
});

test('TextDecoder reads the legacy encodings', () => {
  assert.strictEqual(new TextDecoder(' Latin1 ').decode(Buffer.of(0x80, 0x81, 0xe9)), '€\x81é');
  assert.strictEqual(new TextDecoder('utf-16be').decode(Buffer.of(0x20, 0xac, 0)), '€\ufffd');
  const decoder = new TextDecoder('shift_jis');
  assert.strictEqual(decoder.decode(Buffer.of(0x82), { stream: true }) + decoder.decode(Buffer.of(0xa0)), 'あ');
  assert.throws(() => new TextDecoder('utf-7'), { code: 'ERR_ENCODING_NOT_SUPPORTED' });
  assert.throws(() => new TextDecoder('utf8', { fatal: true }).decode(Buffer.of(0xc3)), {
    code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
  });
});

test('atob, btoa and transcode', () => {
  assert.strictEqual(btoa('é!'), '6SE=');
  assert.strictEqual(atob(' 6S E'), 'é!');
  assert.throws(() => btoa('€'), { name: 'InvalidCharacterError' });
  assert.strictEqual(transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('latin1'), 'é?');
});

// Seeded, so that a failure repeats.
let seed = 1;
function below(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return (seed >>> 8) % limit;
}
const textOf = (pieces, most) => Array.from({ length: below(most) }, () => pieces[below(pieces.length)]).join('');

test('any text is written as far as it fits, and no further', () => {
  for (let round = 0; round < 1000; round++) {
    const text = textOf(['a', 'abcdefgh', 'é', '€', '😀', '\ud800'].slice(0, 1 + below(6)), 100);
    const room = below(400);
    let expected = '';
    for (const character of text.toWellFormed()) {
      const bytes = unescape(encodeURIComponent(character));
      if (expected.length + bytes.length > room) break;
      expected += bytes;
    }
    const target = Buffer.alloc(500, '-');
    assert.strictEqual(target.write(text, 0, room), expected.length, text);
    assert.strictEqual(target.toString('latin1'), expected.padEnd(500, '-'), text);
  }
});

test('punycode gives back any text, and refuses other input with a RangeError', () => {
  process.noDeprecation = true;
  const punycode = require('node:punycode');
  assert.strictEqual(punycode.encode('3年B組金八先生'), '3B-ww4c5e180e575a65lsy2b');
  for (let round = 0; round < 1000; round++) {
    const text = textOf(['a', 'Z', '0', '-', '.', 'xn--', ' ', '\x80', 'é', '日', '😀', '\u{10ffff}'], 20);
    const encoded = punycode.encode(text);
    assert.match(encoded, /^[ -~]*$/);
    assert.strictEqual(punycode.decode(encoded), text, encoded);
    try {
      assert.strictEqual(typeof punycode.decode(textOf([...'az09-é_'], 12)), 'string');
    } catch (error) {
      assert.strictEqual(error.name, 'RangeError');
    }
  }
});
