// Parses absolute and relative URLs, and reads their queries.
const [count] = require('../data.js').sizes;

let total = 0;
for (let i = 0; i < count; i++) {
  const url = new URL(`https://shop.example.com/items/${i}?sort=price&page=${i % 50}#top`);
  total += url.pathname.length + url.searchParams.get('page').length;
  total += new URL(i % 4 === 0 ? `../a b/${i}` : `/search?q=${i}`, 'http://localhost:3000/x/y').href.length;
}
console.log(total);
