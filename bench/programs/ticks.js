// A chain of immediates, each of which starts a short chain of ticks.
const [turns] = require('../data.js').sizes;

let ticks = 0;
function tick(left) {
  ticks++;
  if (left > 0) process.nextTick(tick, left - 1);
}
function turn(left) {
  tick(4);
  if (left > 0) setImmediate(turn, left - 1);
  else console.log(ticks);
}
turn(turns);
