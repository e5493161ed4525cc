// Converts text to bytes and back, through each common encoding.
const [count, size] = require('../data.js').sizes;
const texts = ['plain text, ', 'café € '].map((piece) => piece.repeat(size).slice(0, size));

let total = 0;
for (let i = 0; i < count; i++) {
  const bytes = Buffer.from(texts[i & 1]);
  total += bytes.toString().length + Buffer.byteLength(texts[i & 1]);
  for (const encoding of ['base64', 'hex', 'latin1']) total += Buffer.from(bytes.toString(encoding), encoding).length;
}
console.log(total);
