// The objects through which a source feeds a ReadableStream.
'use strict';

const { ERR_INVALID_ARG_VALUE, ERR_INVALID_STATE_TYPE, ERR_INVALID_THIS } = require('internal/errors');
const { isSharedArrayBuffer } = require('internal/util/types');
const { validateBuffer } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { ADOPT, refuseConstruction } = require('internal/webstreams/arguments');

/** @typedef {import('internal/webstreams/byte_core').ByteCore} ByteCore */

/** @type {(view: any, name: string, typeName?: string) => void} */
function validateUnsharedView(view, name, typeName = name) {
  validateBuffer(view, typeName);
  if (isSharedArrayBuffer(view.buffer))
    throw ERR_INVALID_ARG_VALUE(name, view, 'must not be backed by a SharedArrayBuffer');
}

class ReadableStreamDefaultController {
  /** @type {import('internal/webstreams/readable_core').ValueCore} */
  #core;

  /** @param {unknown} [key] @param {any} [core] */
  constructor(key = undefined, core = undefined) {
    refuseConstruction(key);
    this.#core = core;
  }

  /** @param {any} value */
  static #coreOf(value) {
    try {
      return value.#core;
    } catch {
      throw ERR_INVALID_THIS('ReadableStreamDefaultController');
    }
  }

  /** @param {any} value */
  static #openCoreOf(value) {
    const core = ReadableStreamDefaultController.#coreOf(value);
    if (!core.isOpen) throw ERR_INVALID_STATE_TYPE('Controller is already closed');
    return core;
  }

  get desiredSize() {
    return ReadableStreamDefaultController.#coreOf(this).desiredSize;
  }

  close() {
    ReadableStreamDefaultController.#openCoreOf(this).close();
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    ReadableStreamDefaultController.#openCoreOf(this).enqueue(chunk);
  }

  /** @param {unknown} [error] */
  error(error = undefined) {
    ReadableStreamDefaultController.#coreOf(this).fail(error);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('ReadableStreamDefaultController', {}, depth, options);
  }
}

class ReadableStreamBYOBRequest {
  /** @type {import('internal/webstreams/byte_core').Offer} */
  #offer;

  /** @param {unknown} [key] @param {any} [offer] */
  constructor(key = undefined, offer = undefined) {
    refuseConstruction(key);
    this.#offer = offer;
  }

  /** @param {any} value */
  static #offerOf(value) {
    try {
      return value.#offer;
    } catch {
      throw ERR_INVALID_THIS('ReadableStreamBYOBRequest');
    }
  }

  /** @param {any} value */
  static #standingOfferOf(value) {
    const offer = ReadableStreamBYOBRequest.#offerOf(value);
    if (offer.core === undefined) throw ERR_INVALID_STATE_TYPE('This BYOB request has been invalidated');
    return offer;
  }

  get view() {
    return ReadableStreamBYOBRequest.#offerOf(this).view;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const { core, view } = ReadableStreamBYOBRequest.#standingOfferOf(this);
    requireAttached(view);
    const count = Math.trunc(bytesWritten);
    if (!(count >= 0)) throw ERR_INVALID_ARG_VALUE('bytesWritten', bytesWritten);
    core.respond(count);
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    const { core } = ReadableStreamBYOBRequest.#standingOfferOf(this);
    validateUnsharedView(view, 'view');
    requireAttached(view);
    core.respondWithNewView(view);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { core, view } = this.#offer;
    return inspectAs('ReadableStreamBYOBRequest', { view, controller: core?.controller }, depth, options);
  }
}

/** @param {any} view */
function requireAttached(view) {
  if (!(view.length > 0) && view.buffer.detached) throw ERR_INVALID_STATE_TYPE('Viewed ArrayBuffer is detached');
}

/** @param {ByteCore} core */
function requireOpen(core) {
  if (core.closeRequested && core.queuedSize > 0) throw ERR_INVALID_STATE_TYPE('Controller is already closed');
  if (!core.isOpen) throw ERR_INVALID_STATE_TYPE('ReadableStream is already closed');
}

class ReadableByteStreamController {
  /** @type {ByteCore} */
  #core;

  /** @param {unknown} [key] @param {any} [core] */
  constructor(key = undefined, core = undefined) {
    refuseConstruction(key);
    this.#core = core;
  }

  /** @param {any} value */
  static #coreOf(value) {
    try {
      return value.#core;
    } catch {
      throw ERR_INVALID_THIS('ReadableByteStreamController');
    }
  }

  get byobRequest() {
    const { offer } = ReadableByteStreamController.#coreOf(this);
    if (offer === undefined) return null;
    offer.request ??= new ReadableStreamBYOBRequest(ADOPT, offer);
    return offer.request;
  }

  get desiredSize() {
    return ReadableByteStreamController.#coreOf(this).desiredSize;
  }

  close() {
    const core = ReadableByteStreamController.#coreOf(this);
    requireOpen(core);
    core.close();
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    const core = ReadableByteStreamController.#coreOf(this);
    validateUnsharedView(chunk, 'chunk', 'buffer');
    if (chunk.byteLength === 0) throw ERR_INVALID_STATE_TYPE('chunk ArrayBuffer is zero-length or detached');
    requireOpen(core);
    core.enqueue(chunk);
  }

  /** @param {unknown} [error] */
  error(error = undefined) {
    ReadableByteStreamController.#coreOf(this).fail(error);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('ReadableByteStreamController', {}, depth, options);
  }
}

const classes = { ReadableByteStreamController, ReadableStreamBYOBRequest, ReadableStreamDefaultController };
for (const type of Object.values(classes)) defineInterface(type);

module.exports = { ...classes, validateUnsharedView };
