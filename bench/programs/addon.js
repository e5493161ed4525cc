// Calls into an addon, and trips to the pool and back, one after another.
const { countPrimes, isPrime } = require('../../build/primes.node');

async function main([calls, trips]) {
  let total = 0;
  for (let i = 0; i < calls; i++) total += isPrime(i & 7);
  for (let i = 0; i < trips; i++) total += await countPrimes(10);
  console.log(total);
}

main(require('../data.js').sizes);
