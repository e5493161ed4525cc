// node:sea. A nodus program is never a single executable application: a Go program embeds its files instead.
'use strict';

const { defineError } = require('internal/errors');

const ERR_NOT_IN_SINGLE_EXECUTABLE_APPLICATION = defineError(
  'ERR_NOT_IN_SINGLE_EXECUTABLE_APPLICATION',
  Error,
  'Operation cannot be invoked when not in a single-executable application',
);

function refuse() {
  throw ERR_NOT_IN_SINGLE_EXECUTABLE_APPLICATION();
}

module.exports = {
  getAsset: refuse,
  getAssetAsBlob: refuse,
  getAssetKeys: refuse,
  getRawAsset: refuse,
  isSea: () => false,
};
