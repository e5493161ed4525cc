// The functions of a program that SQLite calls. Go reaches them weakly, so they cannot keep their database alive.
'use strict';

const { fitsInteger, fromSQL, isBytes, outOfRange, worded } = require('internal/sqlite/arguments');
const { isPromise } = require('internal/util/types');
const { isInt32 } = require('internal/validators');

/** As in internal/binding/sqlite/hooks.go. */
const Question = { SCALAR: 0, STEP: 1, INVERSE: 2, CURRENT: 3, FINAL: 4, AUTHORIZE: 5, FILTER: 6, CONFLICT: 7 };

const CHANGESET_ABORT = 2;
const NO_SUCH_ANSWER = -1;

/** @typedef {{ start: any, step: Function, inverse?: Function, result?: Function }} Aggregate */

/** @param {string} message */
function sqliteError(message) {
  return Object.assign(worded('ERR_SQLITE_ERROR', Error)(message), { errcode: 1, errstr: 'SQL logic error' });
}

/** @param {unknown} value */
function toResult(value) {
  if (typeof value === 'number' || typeof value === 'string' || value === undefined || value === null) return value;
  if (typeof value === 'bigint' && !fitsInteger(value)) throw outOfRange('BigInt value is too large for SQLite');
  if (typeof value === 'bigint' || isBytes(value)) return value;
  if (isPromise(value)) throw sqliteError('Asynchronous user-defined functions are not supported');
  throw sqliteError('Returned JavaScript value cannot be converted to a SQLite value');
}

/** @param {any} code */
function toAuthorization(code) {
  if (!isInt32(code)) throw new TypeError('Authorizer callback must return an integer authorization code');
  if (code < 0 || code > 2) throw new RangeError('Authorizer callback returned a invalid authorization code');
  return code;
}

class Hooks {
  /**
   * Functions and aggregates, by ID.
   * @type {any[]}
   */
  definitions = [];
  /**
   * The accumulator of each group that is being aggregated.
   * @type {Map<number, { total: unknown, isWindow: boolean }>}
   */
  groups = new Map();
  /** @type {Function | null} */
  authorizer = null;
  /** @type {{ filter?: Function, onConflict?: Function }} */
  applying = {};

  /** @type {(question: number, aggregate: Aggregate, id: number, args: unknown[]) => unknown} */
  #aggregate(question, { start, step, inverse, result }, id, args) {
    const { groups } = this;
    if (!groups.has(id)) groups.set(id, { total: typeof start === 'function' ? start() : start, isWindow: false });
    const group = groups.get(id);
    if (question === Question.STEP || question === Question.INVERSE) {
      group.total = (question === Question.STEP ? step : inverse)(group.total, ...args);
      return undefined;
    }
    if (question === Question.CURRENT) group.isWindow = true;
    else groups.delete(id);
    // A window has given all its results by the time it ends.
    if (question === Question.FINAL && group.isWindow) return undefined;
    return toResult(result ? result(group.total) : group.total);
  }

  /** @type {(question: number, subject: any, group: number, args: unknown[]) => unknown} */
  answer(question, subject, group, args) {
    const { authorizer, applying } = this;
    if (question === Question.AUTHORIZE) return toAuthorization(authorizer(subject, ...args));
    if (question === Question.FILTER) return Boolean(applying.filter.call(undefined, subject));
    if (question === Question.CONFLICT) {
      const choice = applying.onConflict ? applying.onConflict.call(undefined, subject) : CHANGESET_ABORT;
      return isInt32(choice) ? choice : NO_SUCH_ANSWER;
    }
    const definition = this.definitions[subject];
    for (let i = 0; i < args.length; i++) args[i] = fromSQL(args[i]);
    if (question === Question.SCALAR) return toResult(definition(...args));
    try {
      return this.#aggregate(question, definition, group, args);
    } catch (error) {
      this.groups.delete(group);
      throw error;
    }
  }
}

/**
 * @param {WeakRef<Hooks>} reference
 * @returns {Hooks['answer']}
 */
function answerWeakly(reference) {
  return (question, subject, group, args) => reference.deref().answer(question, subject, group, args);
}

module.exports = { answerWeakly, Hooks };
