// What the process says about the program that it is: versions, release, configuration and features.
'use strict';

const { getOption } = require('internal/options');

const [node, nodus] = binding('process').identity().slice(3);
const downloads = `https://nodejs.org/download/release/v${node}/node-v${node}`;

// Apart from V8, ICU and SQLite, these are the releases whose behaviour nodus follows; it does not contain them.
const versions = {
  node,
  ares: '1.34.9',
  brotli: '1.2.1',
  cldr: '48.0',
  icu: '78.3',
  llhttp: '9.5.0',
  modules: '147',
  napi: '10',
  nghttp2: '1.71.0',
  nodus,
  openssl: '3.5.10',
  sqlite: '3.54.1',
  undici: '8.14.1',
  unicode: '17.0',
  uv: '1.52.1',
  v8: native('process').engineVersion(),
  zlib: '1.3.1',
  zstd: '1.6.0',
};

// node-gyp builds addons against the headers that this names.
const release = {
  name: 'node',
  lts: 'Lithium',
  sourceUrl: `${downloads}.tar.gz`,
  headersUrl: `${downloads}-headers.tar.gz`,
};

const config = Object.freeze({
  target_defaults: Object.freeze({
    cflags: [],
    default_configuration: 'Release',
    defines: [],
    include_dirs: [],
    libraries: [],
  }),
  variables: Object.freeze({
    asan: 0,
    clang: 0,
    host_arch: process.arch,
    icu_small: false,
    icu_ver_major: versions.icu.split('.')[0],
    napi_build_version: versions.napi,
    node_byteorder: 'little',
    node_module_version: Number(versions.modules),
    node_shared: false,
    node_shared_openssl: false,
    node_use_amaro: true,
    node_use_openssl: true,
    node_use_sqlite: true,
    target_arch: process.arch,
    v8_enable_31bit_smis_on_64bit_arch: 0,
    v8_enable_i18n_support: 1,
    v8_enable_inspector: 0,
    v8_enable_pointer_compression: 0,
    v8_enable_sandbox: 0,
    v8_enable_temporal_support: 0,
    v8_enable_webassembly: 1,
  }),
});

const features = {
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: true,
  tls_sni: true,
  tls_ocsp: true,
  tls: true,
  openssl_is_boringssl: false,
  cached_builtins: true,
  require_module: getOption('--require-module', true),
  dtls: false,
  quic: false,
  typescript: getOption('--strip-types', true) && 'strip',
};

module.exports = { config, features, release, versions };
