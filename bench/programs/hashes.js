// Hashes and signs short texts.
const { createHash, createHmac } = require('node:crypto');

const [count, size] = require('../data.js').sizes;
let digest = 'x'.repeat(size);
for (let i = 0; i < count; i++) {
  digest = createHash('sha256').update(digest).digest('hex');
  digest += createHash('md5').update(digest).digest('base64');
  digest = createHmac('sha256', 'secret').update(digest).digest('hex');
}
console.log(digest);
