// SHA-1, SHA-2, SHA-3 and cSHAKE.
'use strict';

const { hashNamed } = require('internal/crypto/digester');
const { notSupported } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { none } = require('internal/webcrypto/registry');
const { bySize } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */

/** @type {(name: string) => Algorithm} */
const fixed = (name) => ({
  name,
  parameters: { digest: none },
  digest(_, data) {
    const { index, size } = hashNamed(name);
    return bySize(data.length, { op: 'hashLong', args: [index, false, null, data, size] });
  },
});

const cshakeParameters = idl.dictionary(
  'CShakeParams',
  { outputLength: idl.uint32 },
  { functionName: idl.bytes, customization: idl.bytes },
);

/** @type {(name: string) => Algorithm} */
const extendable = (name) => ({
  name,
  parameters: {
    digest(value, prefix, subject) {
      const parameters = cshakeParameters(value, prefix, subject);
      if (parameters.outputLength % 8 !== 0) throw notSupported('Invalid CShakeParams outputLength');
      return parameters;
    },
  },
  digest({ outputLength, functionName, customization }, data) {
    const size = outputLength / 8;
    return bySize(data.length + size, {
      op: 'cshake',
      args: [name === 'cSHAKE256', functionName, customization, data, size],
    });
  },
});

module.exports = {
  algorithms: [
    ...['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'].map(fixed),
    ...['cSHAKE128', 'cSHAKE256'].map(extendable),
  ],
};
