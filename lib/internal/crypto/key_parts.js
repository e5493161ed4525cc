// Asymmetric keys as JWK and as raw bytes.
'use strict';

const { Buffer } = require('buffer');
const { toBytes } = require('internal/crypto/bytes');
const errors = require('internal/crypto/errors');
const { Material, curveNamed } = require('internal/crypto/material');

const ops = binding('crypto');
const { ERR_CRYPTO_INVALID_JWK } = errors;

/** @typedef {Record<string, any>} Jwk */

/** The members of each type of JWK. */
const MEMBERS = {
  RSA: { public: ['n', 'e'], private: ['d', 'p', 'q', 'dp', 'dq', 'qi'] },
  EC: { public: ['x', 'y'], private: ['d'] },
  OKP: { public: ['x'], private: ['d'] },
  AKP: { public: ['pub'], private: ['priv'] },
};

/** @param {string} kind */
function ktyOf(kind) {
  if (kind === 'rsa') return 'RSA';
  if (kind === 'ec') return 'EC';
  if (/^(ed|x)\d+$/.test(kind)) return 'OKP';
  return /^(ml|slh)-/.test(kind) ? 'AKP' : undefined;
}

/**
 * The name of an OKP or AKP kind in JOSE and WebCrypto.
 * @param {string} kind
 */
const standardName = (kind) =>
  kind
    .toUpperCase()
    .replace(/^ED/, 'Ed')
    .replace(/\d[FS]$/, (end) => end.toLowerCase());

/**
 * Go names the two members of OKP and AKP alike.
 * @type {(kty: keyof MEMBERS, member: string) => string}
 */
function partName(kty, member) {
  if (kty === 'RSA' || kty === 'EC') return member;
  return MEMBERS[kty].public.includes(member) ? 'public' : 'secret';
}

/** @param {Material} material */
function partsOf({ handle, isPrivate }) {
  const parts = ops.keyParts(handle.id, isPrivate);
  if (isPrivate && 'public' in parts && !('secret' in parts)) {
    throw errors.ERR_CRYPTO_OPERATION_FAILED('key does not have an available seed');
  }
  return parts;
}

/** @type {(material: Material) => Jwk} */
function toJwk(material) {
  const { kind, details } = material.handle;
  const kty = ktyOf(kind);
  if (kty === undefined) throw errors.ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE();
  const parts = partsOf(material);
  /** @type {Jwk} */
  const jwk = { kty };
  const add = (/** @type {string} */ member) => {
    jwk[member] = parts[partName(kty, member)].toString('base64url');
  };
  if (kty === 'OKP') jwk.crv = standardName(kind);
  if (kty === 'AKP') jwk.alg = standardName(kind);
  MEMBERS[kty].public.forEach(add);
  if (kty === 'EC') {
    const { name, nist } = curveNamed(details.namedCurve);
    if (nist === 'P-224') throw errors.ERR_CRYPTO_JWK_UNSUPPORTED_CURVE(name);
    jwk.crv = nist ?? name;
  }
  if (material.isPrivate) MEMBERS[kty].private.forEach(add);
  return jwk;
}

/** @param {Jwk} jwk */
function kindOf({ kty, crv, alg }) {
  if (kty === 'RSA' || kty === 'EC') return kty.toLowerCase();
  const name = kty === 'OKP' ? crv : alg;
  const kind = ops.keyTypes().find((known) => ktyOf(known) === kty && standardName(known) === name);
  if (kind !== undefined) return kind;
  throw ERR_CRYPTO_INVALID_JWK(kty === 'OKP' ? 'Invalid JWK OKP key' : 'Unsupported JWK AKP "alg"');
}

/**
 * The key is private if the JWK is.
 * @param {Jwk} jwk
 */
function fromJwk(jwk) {
  /** @type {keyof MEMBERS} */
  const kty = jwk.kty;
  if (!Object.hasOwn(MEMBERS, kty)) throw ERR_CRYPTO_INVALID_JWK(`${kty} is not a supported JWK key type`);
  const invalid = () => ERR_CRYPTO_INVALID_JWK(`Invalid JWK ${kty} key`);
  const members = MEMBERS[kty];
  const isPrivate = jwk[members.private[0]] !== undefined;
  const kind = kindOf(jwk);
  if (kty === 'EC' && typeof jwk.crv !== 'string') throw invalid();
  const curve = kty === 'EC' ? curveNamed(jwk.crv).name : '';
  /** @type {Record<string, any>} */
  const parts = {};
  for (const member of isPrivate ? [...members.public, ...members.private] : members.public) {
    const text = jwk[member];
    if (typeof text !== 'string') throw invalid();
    parts[partName(kty, member)] = toBytes(text, member, 'base64url');
  }
  try {
    return Material.ofResource(ops.assembleKey(kind, curve, parts), isPrivate);
  } catch {
    throw invalid();
  }
}

/** @type {(kind: string, format: string) => void} */
function checkRawFormat(kind, format) {
  const secretFormat = kind.startsWith('ml-') ? 'raw-seed' : 'raw-private';
  if (ktyOf(kind) === undefined || kind === 'rsa' || (format !== 'raw-public' && format !== secretFormat)) {
    throw errors.ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS('is incompatible with the key type');
  }
}

/**
 * @param {Material} material
 * @param {string} format 'raw-public', 'raw-private' or 'raw-seed'
 * @param {string} [pointForm]
 * @returns {Buffer}
 */
function toRaw(material, format, pointForm = 'uncompressed') {
  checkRawFormat(material.handle.kind, format);
  if (format !== 'raw-public') {
    const { d, secret } = partsOf(material);
    return d ?? secret;
  }
  const parts = partsOf(material.publicHalf());
  if (parts.public) return parts.public;
  const { x, y } = parts;
  const parity = y.at(-1) & 1;
  if (pointForm === 'compressed') return Buffer.concat([Buffer.of(2 | parity), x]);
  return Buffer.concat([Buffer.of(pointForm === 'hybrid' ? 6 | parity : 4), x, y]);
}

/** @type {(bytes: Uint8Array, format: string, kind: string, curve?: string) => Material} */
function fromRaw(bytes, format, kind, curve) {
  checkRawFormat(kind, format);
  const isPrivate = format !== 'raw-public';
  const [publicName, privateName] = kind === 'ec' ? ['point', 'd'] : ['public', 'secret'];
  const curveName = kind === 'ec' ? curveNamed(curve).name : '';
  try {
    return Material.ofResource(
      ops.assembleKey(kind, curveName, { [isPrivate ? privateName : publicName]: bytes }),
      isPrivate,
    );
  } catch {
    throw errors.invalidArgumentValue('Invalid key data');
  }
}

/** @param {Material} material a private key of a lattice scheme */
const hasSeed = ({ handle }) => 'secret' in ops.keyParts(handle.id, true);

module.exports = { fromJwk, fromRaw, hasSeed, ktyOf, toJwk, toRaw };
