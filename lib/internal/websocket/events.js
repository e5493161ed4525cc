// CloseEvent and ErrorEvent.
'use strict';

const { requireArguments, toDictionary } = require('internal/fetch/idl');
const { Event } = require('internal/web/event');
const { defineInterface } = require('internal/web/interface');

class CloseEvent extends Event {
  #wasClean;
  #code;
  #reason;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'CloseEvent constructor');
    const { wasClean = false, code = 0, reason = '' } = toDictionary(init, 'CloseEvent constructor');
    super(type, init);
    this.#wasClean = Boolean(wasClean);
    this.#code = code & 0xffff;
    this.#reason = `${reason}`.toWellFormed();
  }

  get wasClean() {
    return this.#wasClean;
  }

  get code() {
    return this.#code;
  }

  get reason() {
    return this.#reason;
  }
}
defineInterface(CloseEvent);

class ErrorEvent extends Event {
  #details;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'ErrorEvent constructor');
    const { message = '', filename = '', lineno, colno, error } = toDictionary(init, 'ErrorEvent constructor');
    super(type, init);
    this.#details = { message: `${message}`, filename: `${filename}`, lineno: lineno >>> 0, colno: colno >>> 0, error };
  }

  get message() {
    return this.#details.message;
  }

  get filename() {
    return this.#details.filename;
  }

  get lineno() {
    return this.#details.lineno;
  }

  get colno() {
    return this.#details.colno;
  }

  get error() {
    return this.#details.error;
  }
}
defineInterface(ErrorEvent);

module.exports = { CloseEvent, ErrorEvent };
