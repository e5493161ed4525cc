// Express begins each request by giving both messages its app's prototypes, which costs V8 a step for each of
// their properties. Where no other code could see them before that, they are made with those prototypes.
'use strict';

const { channel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { IncomingMessage } = require('internal/http/incoming');
const { ServerResponse } = require('internal/http/server_response');

const { emit } = EventEmitter.prototype;
const startChannel = channel('http.server.request.start');
const createdChannel = channel('http.server.response.created');

/**
 * Whether a prototype extends a message's own, and has nothing that its constructor would run into.
 * @type {(prototype: any, message: object) => boolean}
 */
function suits(prototype, message) {
  if (prototype === Object.getPrototypeOf(message)) return true;
  if (typeof prototype !== 'object' || prototype === null) return false;
  const collides = Reflect.ownKeys(prototype).some((key) => Object.hasOwn(message, key));
  return !collides && suits(Object.getPrototypeOf(prototype), message);
}

/** @type {(Base: Function, prototype: object, Type: (this: any, ...args: any[]) => void) => any} */
function derive(Base, prototype, Type) {
  Type.prototype = prototype;
  // V8 sizes an object by its constructor's ancestors.
  return Object.setPrototypeOf(Type, Base);
}

/** @param {any} app */
function typesOf(app) {
  if (app?.request?.app !== app || app?.response?.app !== app || typeof app?.handle !== 'function') return undefined;
  const request = new IncomingMessage();
  if (!suits(app.request, request) || !suits(app.response, new ServerResponse(request))) return undefined;
  // They have no names, so that stack traces use those of the prototypes.
  const Request = derive(IncomingMessage, app.request, function (socket) {
    IncomingMessage.call(this, socket);
  });
  const Response = derive(ServerResponse, app.response, function (message, options) {
    ServerResponse.call(this, message, options);
  });
  return { Request, Response };
}

class AppTypes {
  /** @type {any} */
  #listener;
  /** @type {ReturnType<typeof typesOf>} */
  #types;

  /**
   * The constructors for a request that goes straight to the server's listener, if that is such an app.
   * @param {any} server
   */
  of(server) {
    const app = server._events.request;
    if (app === this.#listener && this.#types === undefined) return undefined;
    if (server.emit !== emit || startChannel.hasSubscribers || createdChannel.hasSubscribers) return undefined;
    const types = this.#types;
    if (
      app !== this.#listener ||
      app.request !== types.Request.prototype ||
      app.response !== types.Response.prototype
    ) {
      this.#listener = app;
      this.#types = typesOf(app);
    }
    return this.#types;
  }
}

module.exports = { AppTypes };
