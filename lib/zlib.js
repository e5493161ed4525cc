// node:zlib. The stream classes load on first use.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_NOT_SUPPORTED } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { validateUint32 } = require('internal/validators');
const { constants } = require('internal/zlib/constants');
const { makeConverters } = require('internal/zlib/whole');

const ops = binding('zlib');

const FORMATS = {
  Deflate: constants.DEFLATE,
  Inflate: constants.INFLATE,
  Gzip: constants.GZIP,
  Gunzip: constants.GUNZIP,
  DeflateRaw: constants.DEFLATERAW,
  InflateRaw: constants.INFLATERAW,
  Unzip: constants.UNZIP,
  BrotliCompress: constants.BROTLI_ENCODE,
  BrotliDecompress: constants.BROTLI_DECODE,
  ZstdCompress: constants.ZSTD_COMPRESS,
  ZstdDecompress: constants.ZSTD_DECOMPRESS,
};

const STATUSES = 'OK STREAM_END NEED_DICT ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR';
const ZIP_API =
  'ZipEntry ZipFile ZipBuffer createZipArchive createZipArchiveSync zipFiles getMaxZipContentSize setMaxZipContentSize';

/** @type {(data: any, sum: number, castagnoli: boolean) => number} */
function checksum(data, sum, castagnoli) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw ERR_INVALID_ARG_TYPE('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(sum, 'value');
  return ops.checksum(data, sum, castagnoli);
}

/** @type {any} */
const zlib = {
  crc32: (/** @type {unknown} */ data, value = 0) => checksum(data, value, false),
  crc32c: (/** @type {unknown} */ data, value = 0) => checksum(data, value, true),
};

for (const [name, format] of Object.entries(FORMATS)) {
  let Codec;
  const loadClass = () => {
    Codec ??= require('internal/zlib/stream').makeClass(name, format);
    return Codec;
  };
  const create = (/** @type {unknown} */ options) => new (loadClass())(options);
  const { now, later } = makeConverters(format, create);
  const verb = name[0].toLowerCase() + name.slice(1);
  defineLazy(zlib, name, loadClass);
  zlib[verb] = later;
  zlib[`${verb}Sync`] = now;
  Object.defineProperty(zlib, `create${name}`, { value: create, enumerable: true, configurable: true });
}

for (const name of ZIP_API.split(' ')) {
  zlib[name] = function () {
    throw ERR_NOT_SUPPORTED(`zlib.${name}`);
  };
}

const codes = {};
for (const status of STATUSES.split(' ')) {
  codes[`Z_${status}`] = constants[`Z_${status}`];
  codes[constants[`Z_${status}`]] = `Z_${status}`;
}
Object.defineProperties(zlib, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});

// Older programs read the constants from the module itself.
for (const name in constants) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value: constants[name] });
}

module.exports = zlib;
