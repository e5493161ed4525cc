// Decides who answers a request: one of the server's listeners, or the server itself.
'use strict';

const { CONTINUE } = require('internal/http/fields');
const { Says } = require('internal/http/reader');

/**
 * Whether a request is sure to go straight to 'request'.
 * @type {(server: any, word: number) => boolean}
 */
const isOrdinary = (server, word) =>
  (word & (Says.HOST | Says.UPGRADE | Says.EXPECT)) === Says.HOST && !server.maxRequestsPerSocket;

/** @type {(connection: any, request: any, response: any, word: number) => void} */
function dispatch(connection, request, response, word) {
  const { server } = connection;
  if (isOrdinary(server, word) || request.httpVersion !== '1.1' || !intercept(connection, request, response, word)) {
    server.emit('request', request, response);
  }
}

/**
 * Returns whether the request has been dealt with.
 * @type {(connection: any, request: any, response: any, word: number) => boolean}
 */
function intercept(connection, request, response, word) {
  const { server } = connection;
  if (!(word & Says.HOST) && server.requireHostHeader) {
    response.writeHead(400, { Connection: 'close' }).end();
    return true;
  }
  if (server.maxRequestsPerSocket > 0 && exceedsLimit(connection, response)) {
    server.emit('dropRequest', request, connection.socket);
    response.writeHead(503);
    response.end();
    return true;
  }
  return (word & Says.EXPECT) !== 0 && meetExpectation(server, request, response);
}

/** @type {(connection: any, response: any) => boolean} */
function exceedsLimit(connection, response) {
  const left = connection.server.maxRequestsPerSocket - ++connection.requestCount;
  response.maxRequestsOnConnectionReached = left <= 0;
  return left < 0;
}

/** @type {(server: any, request: any, response: any) => boolean} whether that was all there was to do */
function meetExpectation(server, request, response) {
  response._expect_continue = CONTINUE.test(request.headers.expect);
  if (server.emit(response._expect_continue ? 'checkContinue' : 'checkExpectation', request, response)) return true;
  if (response._expect_continue) {
    response.writeContinue();
    return false;
  }
  response.writeHead(417);
  response.end();
  return true;
}

module.exports = { dispatch, isOrdinary };
