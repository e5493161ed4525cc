// readable.pipe(): the listeners that join one source to one destination.
'use strict';

const { failStream } = require('internal/streams/lifecycle');
const { nextTick } = require('internal/tasks/ticks');

/** @type {(emitter: any, name: string, listener: Function) => void} */
function listenFirst(emitter, name, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(name, listener);
  else if (emitter._events?.[name]) emitter._events[name] = [listener, emitter._events[name]].flat();
  else emitter.on(name, listener);
}

/** @param {any} stream one that a pipe must never end */
const isStdio = (stream) => stream._isStdio === true && (stream === process.stdout || stream === process.stderr);

class Pipe {
  #source;
  #destination;
  #endsDestination;
  #awaitsDrain = false;
  #removed = false;

  /** @param {any} source @param {any} destination @param {boolean} endsDestination */
  constructor(source, destination, endsDestination) {
    this.#source = source;
    this.#destination = destination;
    this.#endsDestination = endsDestination;
  }

  install() {
    const source = this.#source;
    const destination = this.#destination;
    if (source._readableState.endEmitted) nextTick(this.#onEnd);
    else source.once('end', this.#onEnd);
    destination.on('unpipe', this.#onUnpipe);
    source.on('data', this.#onData);
    listenFirst(destination, 'error', this.#onError);
    destination.once('close', this.#onDone);
    destination.once('finish', this.#onDone);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#block();
    else if (!source._readableState.flowing) source.resume();
  }

  #block() {
    const state = this.#source._readableState;
    const destination = this.#destination;
    // The write that filled the destination may also have unpiped it.
    if (!this.#removed) {
      if (state.pipes.includes(destination)) {
        if (state.multiAwaitDrain) state.awaitDrainWriters.add(destination);
        else state.awaitDrainWriters = destination;
      }
      this.#source.pause();
    }
    if (this.#awaitsDrain) return;
    this.#awaitsDrain = true;
    destination.on('drain', this.#onDrain);
  }

  #onData = (/** @type {unknown} */ chunk) => {
    try {
      if (this.#destination.write(chunk) === false) this.#block();
    } catch (error) {
      if (typeof this.#destination.destroy !== 'function') throw error;
      this.#destination.destroy(error);
    }
  };

  #onDrain = () => {
    const state = this.#source._readableState;
    if (state.multiAwaitDrain) state.awaitDrainWriters.delete(this.#destination);
    else if (state.awaitDrainWriters === this.#destination) state.awaitDrainWriters = null;
    const blocked = state.multiAwaitDrain ? state.awaitDrainWriters.size > 0 : state.awaitDrainWriters !== null;
    if (!blocked && this.#source.listenerCount('data') > 0) this.#source.resume();
  };

  #onEnd = () => {
    if (this.#endsDestination) this.#destination.end();
    else this.#source.unpipe(this.#destination);
  };

  #onDone = () => {
    this.#destination.removeListener('close', this.#onDone);
    this.#destination.removeListener('finish', this.#onDone);
    this.#source.unpipe(this.#destination);
  };

  #onError = (/** @type {unknown} */ error) => {
    const destination = this.#destination;
    this.#source.unpipe(destination);
    destination.removeListener('error', this.#onError);
    // This listener must not count as handling the error.
    if (destination.listenerCount?.('error') !== 0) return;
    const state = destination._writableState || destination._readableState;
    if (state && !state.errorEmitted) failStream(destination, error);
    else destination.emit('error', error);
  };

  /** The ticket lets one unpipe() undo one of several pipes between the same pair. */
  #onUnpipe = (/** @type {unknown} */ source, /** @type {{ hasUnpiped: boolean }} */ ticket) => {
    if (source !== this.#source || ticket?.hasUnpiped !== false) return;
    ticket.hasUnpiped = true;
    this.#remove();
  };

  #remove() {
    const destination = this.#destination;
    this.#removed = true;
    destination.removeListener('close', this.#onDone);
    destination.removeListener('finish', this.#onDone);
    destination.removeListener('drain', this.#onDrain);
    destination.removeListener('error', this.#onError);
    destination.removeListener('unpipe', this.#onUnpipe);
    this.#source.removeListener('end', this.#onEnd);
    this.#source.removeListener('data', this.#onData);
    // No 'drain' will be heard from this destination now, and others may be waiting on it.
    if (this.#awaitsDrain && this.#source._readableState.awaitDrainWriters) this.#onDrain();
  }
}

/** @type {(source: any, destination: any, end: boolean) => void} */
function connect(source, destination, end) {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : undefined);
  }
  state.pipes.push(destination);
  new Pipe(source, destination, end && !isStdio(destination)).install();
}

/** @type {(source: any, destination?: any) => void} from all destinations, if none is named */
function disconnect(source, destination) {
  const { pipes } = source._readableState;
  const at = destination ? pipes.indexOf(destination) : 0;
  if (at < 0 || pipes.length === 0) return;
  const dropped = pipes.splice(at, destination ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of dropped) each.emit('unpipe', source, { hasUnpiped: false });
}

module.exports = { connect, disconnect, isStdio, listenFirst };
