// Sets timeouts of a few short durations, and sets and clears as many long ones.
const [count] = require('../data.js').sizes;

let fired = 0;
const onTimeout = () => {
  if (++fired === count) console.log(fired);
};
for (let i = 0; i < count; i++) {
  setTimeout(onTimeout, 1 + (i % 5));
  clearTimeout(setTimeout(onTimeout, 30_000));
}
