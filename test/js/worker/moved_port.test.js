'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const vm = require('node:vm');
const { BroadcastChannel, MessageChannel, moveMessagePortToContext } = require('node:worker_threads');
const { mustCall, test } = require('../support');

test('a moved port keeps its queue, and makes messages in its context', async () => {
  const { port1, port2 } = new MessageChannel();
  const extra = new MessageChannel();
  port2.postMessage({ list: [1], port: extra.port1 }, [extra.port1]);
  const context = vm.createContext();
  context.port = moveMessagePortToContext(port1, context);
  vm.runInContext(
    `port.onmessage = ({ data, ports }) => {
       data.port.postMessage([data.list instanceof Array, ports[0] === data.port, data.port.close instanceof Function]);
       port.close();
     };
     port.start();`,
    context,
  );
  const [[answer]] = await Promise.all([once(extra.port2, 'message'), once(port2, 'close')]);
  assert.deepStrictEqual(answer, [true, true, true]);
  extra.port2.close();
});

test("the library's classes cannot reach another context", async () => {
  const { port1, port2 } = new MessageChannel();
  const moved = moveMessagePortToContext(port1, vm.createContext());
  port2.postMessage(new Blob([]));
  moved.start();
  const event = await new Promise((resolve) => Object.assign(moved, { onmessageerror: resolve }));
  assert.strictEqual(event.data.code, 'ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE');
  assert.throws(() => moved.postMessage(() => {}), { name: 'DataCloneError' });
  moved.close();
});

test('only an open port moves, and only to a context', () => {
  const { port1 } = new MessageChannel();
  assert.throws(() => moveMessagePortToContext({}, vm.createContext()), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => moveMessagePortToContext(port1, {}), { code: 'ERR_INVALID_ARG_TYPE' });
  port1.close();
  assert.throws(() => moveMessagePortToContext(port1, vm.createContext()), { code: 'ERR_CLOSED_MESSAGE_PORT' });
});

test('a broadcast channel that its listener closes hears no more', () => {
  const [sender, receiver] = [new BroadcastChannel('closing'), new BroadcastChannel('closing')];
  receiver.onmessage = mustCall(() => receiver.close());
  sender.postMessage(1);
  sender.postMessage(2);
  sender.close();
});
