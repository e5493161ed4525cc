// crypto.parsePKCS12.
'use strict';

const { toBytes } = require('internal/crypto/bytes');
const { toKeyObject } = require('internal/crypto/key_object');
const { Material } = require('internal/crypto/material');
const { X509Certificate } = require('internal/crypto/x509');
const { validateObject } = require('internal/validators');

const ops = binding('crypto');

/** @type {(bundle: unknown, options?: any) => object} */
function parsePKCS12(bundle, options = {}) {
  const data = toBytes(bundle, 'bundle');
  validateObject(options, 'options');
  const { key, certificates } = ops.parsePkcs12(data, toBytes(options.passphrase ?? '', 'options.passphrase'));
  const additionalCertificates = (certificates ?? []).map((der) => new X509Certificate(der));
  const privateKey = key === 0 ? null : toKeyObject(Material.ofResource(key, true));
  return { privateKey, certificate: privateKey && additionalCertificates.shift(), additionalCertificates };
}

module.exports = { parsePKCS12 };
