// A server that takes its socket from systemd when there is one, and finishes its requests on SIGTERM.
'use strict';

const http = require('node:http');

const FIRST_PASSED_DESCRIPTOR = 3;
const activated = Number(process.env.LISTEN_PID) === process.pid && Number(process.env.LISTEN_FDS) > 0;

const server = http.createServer((request, response) => response.end(request.url === '/healthz' ? 'ok\n' : 'Hello\n'));
server.listen(activated ? { fd: FIRST_PASSED_DESCRIPTOR } : { port: Number(process.env.PORT ?? 8080) });
process.once('SIGTERM', () => server.close());
