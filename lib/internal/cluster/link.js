// The cluster's own messages between the primary and one worker. Each has an `act`, and may get a reply.
'use strict';

/** @typedef {(message: any, handle?: any) => void} Receiver */

const COMMAND = 'NODE_CLUSTER';

class Link {
  #end;
  #sent = 0;
  /** @type {Map<number, Receiver>} */
  #awaited = new Map();

  /**
   * @param {any} end the process object or a ChildProcess
   * @param {Receiver} receive gets what is not a reply
   */
  constructor(end, receive) {
    this.#end = end;
    end.on('internalMessage', (/** @type {any} */ message, /** @type {any} */ handle) => {
      if (message.cmd !== COMMAND) return;
      const receiver = this.#awaited.get(message.ack) ?? receive;
      this.#awaited.delete(message.ack);
      receiver(message, handle);
    });
  }

  /**
   * Does nothing once the channel has closed, which both ends hear of as 'disconnect'.
   * @type {(fields: object, handle?: any, onReply?: Receiver) => void}
   */
  send(fields, handle, onReply) {
    if (!this.#end.connected) return;
    const seq = this.#sent++;
    if (onReply) this.#awaited.set(seq, onReply);
    this.#end.send({ cmd: COMMAND, ...fields, seq }, handle, { swallowErrors: true });
  }

  /** @type {(message: { seq: number }, fields?: object, handle?: any) => void} */
  reply(message, fields, handle) {
    this.send({ ...fields, ack: message.seq }, handle);
  }
}

module.exports = { Link };
