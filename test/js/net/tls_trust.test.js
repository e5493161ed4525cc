'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const path = require('node:path');
const tls = require('node:tls');
const { mustCall, run, tempDir, test } = require('../support.js');
const { certify, revoke } = require('./certificates.js');
const { listen, readText } = require('./peers.js');

const root = certify('root', { isAuthority: true });
const middle = certify('middle', { isAuthority: true, issuer: root });
const names = { hosts: ['site.test', '*.wild.test'], addresses: [[127, 0, 0, 1]] };
const site = certify('site', { issuer: root, ...names });
const deep = certify('deep', { issuer: middle, ...names });
const withChain = (leaf, ...issuers) => ({ key: leaf.key, cert: [leaf, ...issuers].map(({ cert }) => cert).join('') });

// Gives what the server said, or the client's error code.
async function visit(serverOptions, clientOptions) {
  const server = tls.createServer(serverOptions, (socket) => socket.on('error', () => {}).end('trusted'));
  const socket = tls.connect({ ...(await listen(server)), ...clientOptions }).on('error', () => {});
  return readText(socket).catch((error) => error.code);
}

const ca = root.cert;
const impostor = certify('root', { isAuthority: true });
const renamed = { ...root, commonName: 'renamed' };
const cases = [
  ['a listed address', site, { ca }, 'trusted'],
  ['a listed name in any case', site, { ca, servername: 'SITE.test' }, 'trusted'],
  ['one label under a wildcard', site, { ca, servername: 'a.wild.test' }, 'trusted'],
  ['two labels under a wildcard', site, { ca, servername: 'a.b.wild.test' }, 'ERR_TLS_CERT_ALTNAME_INVALID'],
  ['the common name beside other names', site, { ca, servername: 'site' }, 'ERR_TLS_CERT_ALTNAME_INVALID'],
  ['the common name alone', certify('only.test', { issuer: root }), { ca, servername: 'only.test' }, 'trusted'],
  ['an unknown issuer', site, {}, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
  ['a self-signed certificate', certify('self', names), {}, 'DEPTH_ZERO_SELF_SIGNED_CERT'],
  ['an unknown root that is sent along', withChain(site, root), {}, 'SELF_SIGNED_CERT_IN_CHAIN'],
  ['an intermediate', withChain(deep, middle), { ca }, 'trusted'],
  ['an intermediate of an unknown root', withChain(deep, middle), {}, 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY'],
  ['a trusted intermediate without its root', deep, { ca: middle.cert }, 'UNABLE_TO_GET_ISSUER_CERT'],
  ['a partial chain when allowed', deep, { ca: middle.cert, allowPartialTrustChain: true }, 'trusted'],
  ['an expired certificate', certify('old', { issuer: root, days: -1, ...names }), { ca }, 'CERT_HAS_EXPIRED'],
  ['a forged issuer', certify('forged', { issuer: impostor, ...names }), { ca }, 'CERT_SIGNATURE_FAILURE'],
  ['a leaf as an issuer', withChain(certify('sub', { issuer: site, ...names }), site), { ca }, 'INVALID_PURPOSE'],
  ['a revoked certificate', site, { ca, crl: revoke(root, site) }, 'CERT_REVOKED'],
  ['a list that revokes another', site, { ca, crl: revoke(root, middle) }, 'trusted'],
  ['a list that has expired', site, { ca, crl: revoke(root, middle, [-2, -1]) }, 'CRL_HAS_EXPIRED'],
  ['a list from the future', site, { ca, crl: revoke(root, middle, [1, 2]) }, 'CRL_NOT_YET_VALID'],
  [
    'a current list after an old one',
    site,
    { ca, crl: [revoke(root, middle, [-2, -1]), revoke(root, middle)] },
    'trusted',
  ],
  ['a list under another name with the same key', site, { ca, crl: revoke(renamed, middle) }, 'UNABLE_TO_GET_CRL'],
  [
    'a serial number revoked under that name',
    site,
    { ca, crl: [revoke(renamed, site), revoke(root, middle)] },
    'trusted',
  ],
  [
    'a partial chain with lists',
    deep,
    { ca: middle.cert, allowPartialTrustChain: true, crl: revoke(middle, site) },
    'UNABLE_TO_GET_CRL',
  ],
  [
    'a list with its name in capitals',
    site,
    { ca, crl: revoke({ ...root, commonName: 'ROOT' }, site) },
    'CERT_REVOKED',
  ],
  ['an authority saved with a BOM and CRLF', site, { ca: `\ufeff${ca.replaceAll('\n', '\r\n')}` }, 'trusted'],
];
for (const [name, identity, options, expected] of cases) {
  test(name, async () => assert.strictEqual(await visit(identity, options), expected, name));
}

test('a refused server gets none of what was written early', async () => {
  const server = tls.createServer(site, mustCall(undefined, 0));
  const socket = tls.connect(await listen(server));
  socket.write('a password');
  const [[error]] = await Promise.all([once(socket, 'error'), once(server, 'tlsClientError')]);
  assert.strictEqual(error.code, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
});

test('an unverified connection says why, and shows the chain', async () => {
  const server = tls.createServer(withChain(deep, middle, root), (socket) => socket.end());
  const socket = tls.connect({ ...(await listen(server)), rejectUnauthorized: false }).resume();
  await once(socket, 'secureConnect');
  assert.deepStrictEqual([socket.authorized, socket.authorizationError], [false, 'SELF_SIGNED_CERT_IN_CHAIN']);
  const top = socket.getPeerCertificate(true).issuerCertificate.issuerCertificate;
  assert.strictEqual(top.subject.CN, 'root');
  assert.strictEqual(top.issuerCertificate, top);
  assert.strictEqual(socket.getPeerX509Certificate().subject, 'CN=deep');
});

for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
  test(`a server checks its clients under ${maxVersion}`, async () => {
    const server = { ...site, ca, requestCert: true, maxVersion };
    assert.strictEqual(await visit(server, { ca, ...certify('member', { issuer: root }) }), 'trusted');
    assert.match(await visit(server, { ca }), /^ERR_SSL_.*(CERTIFICATE_REQUIRED|HANDSHAKE_FAILURE)$/);
    assert.match(await visit(server, { ca, ...certify('stranger') }), /^(ECONNRESET)?$/);
  });
}

test('NODE_EXTRA_CA_CERTS adds to the default authorities, and `ca` replaces them', () => {
  const env = { NODE_EXTRA_CA_CERTS: path.join(tempDir({ 'ça va.pem': ca }), 'ça va.pem') };
  const program = `
    const [site, ca] = JSON.parse(process.argv[1]);
    const server = tls.createServer(site, (socket) => socket.end()).listen(0, '127.0.0.1', () => {
      const socket = tls.connect({ port: server.address().port, host: '127.0.0.1', ca, rejectUnauthorized: false });
      socket.resume().on('secureConnect', () => console.log(socket.authorized)).on('close', () => server.close());
    });`;
  assert.strictEqual(run(['-e', program, JSON.stringify([site])], { env }).stdout, 'true\n');
  assert.strictEqual(run(['-e', program, JSON.stringify([site, middle.cert])], { env }).stdout, 'false\n');
});

test('authorities can be added to a context, or made the default', async () => {
  const secureContext = tls.createSecureContext();
  secureContext.context.addCACert(ca);
  assert.strictEqual(await visit(site, { secureContext }), 'trusted');
  tls.setDefaultCACertificates([ca]);
  assert.strictEqual(await visit(site, {}), 'trusted');
  tls.setDefaultCACertificates(tls.rootCertificates);
  assert.strictEqual(await visit(site, {}), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
});

test('a name inside a quoted name counts for nothing', () => {
  const cert = { subject: {}, subjectaltname: 'DNS:"evil.test, DNS:bank.test", DNS:other.test' };
  assert.strictEqual(tls.checkServerIdentity('bank.test', cert).code, 'ERR_TLS_CERT_ALTNAME_INVALID');
  assert.strictEqual(tls.checkServerIdentity('other.test', cert), undefined);
});

test('bad keys and certificates are refused when the context is made', () => {
  const make = (options) => () => tls.createSecureContext(options);
  assert.throws(make({ key: deep.key, cert: site.cert }), { code: 'ERR_OSSL_X509_KEY_VALUES_MISMATCH' });
  assert.throws(make({ cert: 'text' }), { code: 'ERR_OSSL_PEM_NO_START_LINE' });
  assert.throws(make({ key: 'text' }), { code: 'ERR_OSSL_UNSUPPORTED' });
  assert.throws(make({ ciphers: 'NONSENSE' }), { code: 'ERR_SSL_NO_CIPHER_MATCH' });
});
