'use strict';

const assert = require('node:assert');
const { X509Certificate, createPrivateKey, parsePKCS12 } = require('node:crypto');
const { test } = require('../support');
const { fixture } = require('./shared');

const leaf = new X509Certificate(fixture('leaf.pem'));
const ca = new X509Certificate(fixture('ca.pem'));

test('fields read as in Node', () => {
  assert.strictEqual(leaf.subject, 'C=DE\nL=München\nOU=a\nOU=b\nCN=subject.example');
  assert.strictEqual(leaf.issuer, 'O=Example\\, Inc.\nCN=Test CA');
  assert.strictEqual(
    leaf.subjectAltName,
    'DNS:*.example.com, DNS:w*.example.org, IP Address:0:0:0:0:0:0:0:1, email:me@Example.com',
  );
  assert.deepStrictEqual([leaf.serialNumber, leaf.ca, ca.ca], ['0ABC', false, true]);
  assert.strictEqual(structuredClone(leaf).toString(), fixture('leaf.pem').toString());
  const { subject, infoAccess, bits, exponent, ext_key_usage } = leaf.toLegacyObject();
  assert.deepStrictEqual(
    [subject.OU, infoAccess['OCSP - URI'], bits, exponent, ext_key_usage],
    [['a', 'b'], ['http://ocsp.example/'], 1024, '0x10001', ['1.3.6.1.5.5.7.3.1']],
  );
});

test('names match by the rules asked for', () => {
  const cases = [
    ['A.example.com', {}, '*.example.com'],
    ['example.com', {}, undefined],
    ['a.b.example.com', {}, undefined],
    ['a.b.example.com', { multiLabelWildcards: true }, '*.example.com'],
    ['a.example.com', { wildcards: false }, undefined],
    ['www.example.org', {}, 'w*.example.org'],
    ['www.example.org', { partialWildcards: false }, undefined],
    ['subject.example', {}, undefined],
    ['subject.example', { subject: 'always' }, 'subject.example'],
  ];
  for (const [host, options, expected] of cases) assert.strictEqual(leaf.checkHost(host, options), expected, host);
  assert.deepStrictEqual([leaf.checkIP('::1'), leaf.checkIP('::2')], ['::1', undefined]);
  assert.deepStrictEqual(
    [leaf.checkEmail('me@example.COM'), leaf.checkEmail('ME@example.com')],
    ['me@example.COM', undefined],
  );
});

test('a certificate knows its issuer and its key', () => {
  assert.deepStrictEqual([leaf.checkIssued(ca), ca.checkIssued(leaf)], [true, false]);
  assert.deepStrictEqual([leaf.verify(ca.publicKey), leaf.verify(leaf.publicKey)], [true, false]);
  assert.deepStrictEqual(
    ['rsa.pem', 'ec.pem'].map((name) => leaf.checkPrivateKey(createPrivateKey(fixture(name)))),
    [true, false],
  );
  assert.throws(() => new X509Certificate(leaf.raw.subarray(0, -1)), { code: 'ERR_OSSL_PEM_NO_START_LINE' });
});

test('a PFX file opens with its passphrase', () => {
  const { privateKey, certificate, additionalCertificates } = parsePKCS12(fixture('leaf.pfx'), {
    passphrase: 'secret',
  });
  assert.ok(certificate.checkPrivateKey(privateKey));
  assert.deepStrictEqual(additionalCertificates.map(String), [String(ca)]);
  assert.throws(() => parsePKCS12(fixture('leaf.pfx')), { code: 'ERR_OSSL_PKCS12_MAC_VERIFY_FAILURE' });
});
