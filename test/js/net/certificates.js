// Makes certificates for the tests, with as little ASN.1 as will do.
'use strict';

const crypto = require('node:crypto');

const DAY = 86_400_000;

function element(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const sequence = (...parts) => element(0x30, ...parts);
const oid = (hex) => element(6, Buffer.from(hex, 'hex'));
const name = (commonName) => sequence(element(0x31, sequence(oid('550403'), element(12, commonName))));
const extension = (id, value) => sequence(oid(id), element(4, value));
const inDays = (days) =>
  element(0x17, `${new Date(Date.now() + days * DAY).toISOString().replace(/\D/g, '').slice(2, 14)}Z`);
const ecdsaWithSHA256 = sequence(oid('2a8648ce3d040302'));

function signed(label, body, key) {
  const der = sequence(body, ecdsaWithSHA256, element(3, [0], crypto.sign('sha256', body, key)));
  return `-----BEGIN ${label}-----\n${der.toString('base64').replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;
}

let lastSerial = 0;

// Returns { key, cert }, signed by `issuer` or by itself. Authorities have EC keys.
function certify(commonName, { issuer, isAuthority = false, hosts, addresses = [], days = 1, type = 'ec' } = {}) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, { namedCurve: 'P-256', modulusLength: 2048 });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const altNames = [...(hosts ?? []).map((host) => element(0x82, host)), ...addresses.map((ip) => element(0x87, ip))];
  const extensions = [extension('551d13', isAuthority ? sequence(element(1, [0xff])) : sequence())];
  if (altNames.length > 0) extensions.push(extension('551d11', sequence(...altNames)));
  const serial = element(2, [++lastSerial]);
  const body = sequence(
    element(0xa0, element(2, [2])),
    serial,
    ecdsaWithSHA256,
    name(issuer?.commonName ?? commonName),
    sequence(inDays(-2), inDays(days)),
    name(commonName),
    publicKey.export({ type: 'spki', format: 'der' }),
    element(0xa3, sequence(...extensions)),
  );
  return { commonName, serial, key, cert: signed('CERTIFICATE', body, issuer?.key ?? key) };
}

// The list holds from and until so many days from now.
function revoke(issuer, { serial }, [from, until] = [-1, 1]) {
  const entries = sequence(sequence(serial, inDays(-1)));
  return signed(
    'X509 CRL',
    sequence(ecdsaWithSHA256, name(issuer.commonName), inDays(from), inDays(until), entries),
    issuer.key,
  );
}

module.exports = { certify, revoke };
