// A certificate as the plain object that TLS sockets give.
'use strict';

const { toRaw } = require('internal/crypto/key_parts');
const { curveNamed, materialOf } = require('internal/crypto/material');

/** @typedef {import('./x509').Fields} Fields */

/** @param {Fields['subject']} name */
function nameObject({ parts }) {
  /** @type {Record<string, any>} */
  const object = Object.create(null);
  for (const { label, value } of (parts ?? []).flat())
    object[label] = label in object ? [object[label], value].flat() : value;
  return object;
}

/** @param {Fields['infoAccess']} entries */
function accessObject(entries) {
  /** @type {Record<string, string[]>} */
  const object = Object.create(null);
  for (const { kind, value } of entries) object[kind] = [...(object[kind] ?? []), value];
  return object;
}

/** @type {(certificate: import('./x509').X509Certificate) => Record<string, any>} */
function describeKey(certificate) {
  let material;
  try {
    material = materialOf(certificate.publicKey);
  } catch {
    return {};
  }
  const { id, kind, details } = material.handle;
  if (kind === 'ec') {
    const { name, nist, bits } = curveNamed(details.namedCurve);
    return { pubkey: toRaw(material, 'raw-public'), bits, asn1Curve: name, nistCurve: nist };
  }
  if (kind !== 'rsa' && kind !== 'rsa-pss') return {};
  return {
    modulus: binding('crypto').keyParts(id, false).n.toString('hex').toUpperCase(),
    exponent: `0x${details.publicExponent.toString(16).toUpperCase()}`,
    pubkey: material.toDer(),
    bits: details.modulusLength,
  };
}

/** @type {(certificate: import('./x509').X509Certificate, fields: Fields) => Record<string, any>} */
function toLegacyObject(certificate, fields) {
  const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = describeKey(certificate);
  return {
    subject: nameObject(fields.subject),
    issuer: nameObject(fields.issuer),
    subjectaltname: certificate.subjectAltName,
    infoAccess: fields.infoAccess && accessObject(fields.infoAccess),
    ca: fields.ca,
    modulus,
    exponent,
    pubkey,
    bits,
    valid_from: fields.validFrom,
    valid_to: fields.validTo,
    fingerprint: certificate.fingerprint,
    fingerprint256: certificate.fingerprint256,
    fingerprint512: certificate.fingerprint512,
    ext_key_usage: certificate.keyUsage,
    serialNumber: fields.serialNumber,
    raw: certificate.raw,
    asn1Curve,
    nistCurve,
  };
}

module.exports = { toLegacyObject };
