// Formats objects as a logger would.
const { format, inspect } = require('node:util');
const { sizes, users } = require('../data.js');

const value = { users: users(3), when: new Date(0), seen: new Map([['a', 1]]) };
let total = 0;
for (let i = 0; i < sizes[0]; i++) total += inspect(value).length + format('%s took %d ms: %j', 'job', i, [i]).length;
console.log(total);
