// What a server's program may decide during a handshake: the context, the protocol, a staple and the session.
'use strict';

const { ERR_MULTIPLE_CALLBACK } = require('internal/errors');
const { NativeContext } = require('internal/tls/context');
const { ERR_TLS_ALPN_CALLBACK_INVALID_RESULT } = require('internal/tls/errors');

const ops = binding('tls');

/** The context whose certificates a socket presents. */
const kContext = Symbol('context');

/**
 * @typedef {{ kind: string, serverName: string, protocols: string[], wantsOCSP: boolean,
 *   sessionID: Buffer, session: Buffer }} Question
 */

/** @type {(socket: any, event: string) => boolean} */
const serverListensFor = (socket, event) => socket.server?.listenerCount?.(event) > 0;

/** @param {any} socket */
function questionsWanted(socket) {
  return {
    asksAboutHello: Boolean(socket._SNICallback || socket.ALPNCallback || serverListensFor(socket, 'OCSPRequest')),
    asksAboutSessions: serverListensFor(socket, 'newSession') || serverListensFor(socket, 'resumeSession'),
  };
}

/**
 * A callback that throws ends its own connection, as a peer must not be able to end the process.
 * @type {(socket: any, step: () => void) => void}
 */
function guard(socket, step) {
  try {
    step();
  } catch (error) {
    socket.destroy(error);
  }
}

/**
 * Returns a callback for the program, which goes on to `next` unless something is amiss.
 * @type {(socket: any, next: (value: any) => void) => (error?: Error | null, value?: any) => void}
 */
function continuation(socket, next) {
  let called = false;
  return (error, value) => {
    const failure = called ? ERR_MULTIPLE_CALLBACK() : error;
    called = true;
    if (failure) socket.destroy(failure);
    else if (!socket.destroyed) guard(socket, () => next(value));
  };
}

/** @type {(socket: any, answer: { protocols?: string[], staple?: Buffer, session?: Buffer }) => void} */
function reply(socket, { protocols, staple, session }) {
  if (!socket.destroyed) ops.answer(socket._handle.id, socket[kContext].build(), protocols, staple, session);
}

/** @type {(socket: any, hello: Question) => void} */
function chooseContext(socket, hello) {
  socket.servername = hello.serverName || false;
  if (!hello.serverName || !socket._SNICallback) return chooseProtocol(socket, hello);
  const onChosen = continuation(socket, (chosen) => {
    const context = chosen?.context ?? chosen ?? socket[kContext];
    if (!(context instanceof NativeContext)) return socket.destroy(new TypeError('Invalid SNI context'));
    socket[kContext] = context;
    chooseProtocol(socket, hello);
  });
  socket._SNICallback(hello.serverName, onChosen);
}

/** @type {(socket: any, hello: Question) => void} */
function chooseProtocol(socket, hello) {
  let protocols;
  if (socket.ALPNCallback && hello.protocols.length > 0) {
    const chosen = socket.ALPNCallback({ servername: socket.servername, protocols: [...hello.protocols] });
    if (chosen !== undefined && !hello.protocols.includes(chosen)) {
      throw ERR_TLS_ALPN_CALLBACK_INVALID_RESULT(chosen, hello.protocols);
    }
    protocols = chosen === undefined ? [] : [chosen];
  }
  if (!hello.wantsOCSP || !serverListensFor(socket, 'OCSPRequest')) return reply(socket, { protocols });
  const context = socket[kContext];
  const onStaple = continuation(socket, (staple) => reply(socket, { protocols, staple: staple || undefined }));
  socket.server.emit('OCSPRequest', context.getCertificate(), context.getIssuer(), onStaple);
}

/** @type {(socket: any, question: Question) => void} */
function consultSessionStore(socket, { kind, sessionID, session }) {
  const done = continuation(socket, (found) => reply(socket, { session: found || undefined }));
  const args = kind === 'newSession' ? [sessionID, session, () => done()] : [sessionID, done];
  if (!socket.server.emit(kind, ...args)) done();
}

/** @type {(socket: any, question: Question) => void} */
function answerQuestion(socket, question) {
  guard(socket, () => (question.kind === 'hello' ? chooseContext : consultSessionStore)(socket, question));
}

module.exports = { answerQuestion, kContext, questionsWanted };
