// node:test/reporters: the built-in formats, as steps of a stream.
'use strict';

const { Transform } = require('stream');

/** @type {(name: string) => (event: any) => string} */
const formatNamed = (name) => require(`internal/test_runner/reporters/${name}`).createFormat(process.stdout);

/** @param {string} name */
function asGenerator(name) {
  return async function* report(/** @type {AsyncIterable<object>} */ events) {
    const format = formatNamed(name);
    for await (const event of events) {
      const text = format(event);
      if (text) yield text;
    }
    const last = format({ type: 'end' });
    if (last) yield last;
  };
}

/** @param {string} name */
function asTransform(name) {
  // Programs call it both with and without new.
  return function reporter() {
    const format = formatNamed(name);
    return new Transform({
      writableObjectMode: true,
      transform: (/** @type {object} */ event, /** @type {string} */ _, /** @type {Function} */ done) =>
        done(null, format(event)),
      flush: (/** @type {Function} */ done) => done(null, format({ type: 'end' })),
    });
  };
}

module.exports = {
  dot: asGenerator('dot'),
  junit: asGenerator('junit'),
  spec: asTransform('spec'),
  tap: asGenerator('tap'),
};
