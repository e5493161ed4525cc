'use strict';

const assert = require('node:assert');
const { run, test } = require('../support.js');
const { withServer } = require('./peers.js');

function serve({ headers }, response) {
  if (headers['last-event-id'] === '7') return response.writeHead(204).end();
  response.setHeader('content-type', 'text/event-stream').write('\ufeffretry: 1\n: note\ndata: a\r');
  setImmediate(() => response.end('\ndata:é\r\rid: 7\nevent: tick\ndata\n\ndata: unfinished\n'));
}

test('events are read, and a new connection resumes from the last id', () => {
  if (typeof EventSource === 'undefined') {
    const { status, stderr } = run(['--experimental-eventsource', __filename]);
    return assert.strictEqual(status, 0, stderr);
  }
  return withServer(serve, async ({ origin }) => {
    const source = new EventSource(origin);
    const seen = [];
    for (const type of ['message', 'tick'])
      source.addEventListener(type, (e) => seen.push([type, e.data, e.lastEventId]));
    await new Promise((resolve) => {
      source.onerror = () => seen.push(source.readyState) && source.readyState === EventSource.CLOSED && resolve();
    });
    assert.deepStrictEqual(seen, [
      ['message', 'a\né', ''],
      ['tick', '', '7'],
      EventSource.CONNECTING,
      EventSource.CLOSED,
    ]);
  });
});
