// Work for the engine alone: sorting, JSON, regular expressions and a Map.
const { users } = require('../data.js');

const people = users(20_000);
let total = 0;
for (let round = 0; round < 15; round++) {
  const copy = JSON.parse(JSON.stringify(people)).sort((a, b) => (a.tags[1] < b.tags[1] ? -1 : 1));
  const byGroup = Map.groupBy(copy, (person) => /\d+$/.exec(person.tags[1])[0]);
  total += byGroup.size + copy.reduce((sum, person) => sum + person.email.replace(/\W/g, '').length, 0);
}
console.log(total);
