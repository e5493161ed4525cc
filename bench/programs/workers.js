// Starts workers one after another, and trades messages with each.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

function trade(messages) {
  const worker = new Worker(__filename);
  return new Promise((resolve) => {
    worker.on('message', (reply) => {
      if (reply.id < messages) worker.postMessage(reply);
      else worker.terminate().then(() => resolve(reply.id));
    });
    worker.postMessage({ id: 0, task: 'count', values: [1, 2, 3] });
  });
}

async function main([workers, messages]) {
  let total = 0;
  for (let i = 0; i < workers; i++) total += await trade(messages);
  console.log(total);
}

if (isMainThread) main(require('../data.js').sizes);
else parentPort.on('message', (message) => parentPort.postMessage({ ...message, id: message.id + 1 }));
