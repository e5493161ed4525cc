// What the crypto tests share. The fixtures were made with the openssl command, and protect nothing.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const fixture = (name) => fs.readFileSync(path.join(__dirname, 'fixtures', name));

// The bytes start, start + 1 and so on.
const ramp = (length, start = 0) => Buffer.from(Array.from({ length }, (_, i) => start + i));

const hex = (bytes) => Buffer.from(bytes).toString('hex');

module.exports = { fixture, hex, ramp };
