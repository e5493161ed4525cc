// Compresses JSON and expands it again.
const { gunzipSync, gzipSync } = require('node:zlib');
const { sizes, users } = require('../data.js');

const json = Buffer.from(JSON.stringify(users(sizes[1])));
let total = 0;
for (let i = 0; i < sizes[0]; i++) total += gunzipSync(gzipSync(json)).length;
console.log(total);
