// PerformanceEntry and the kinds of entry that carry a detail.
'use strict';

const {
  defineError,
  ERR_ILLEGAL_CONSTRUCTOR,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_THIS,
  ERR_MISSING_ARGS,
} = require('internal/errors');
const { sinceStart } = require('internal/timers/clock');
const { validateNumber, validateObject } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const ERR_PERFORMANCE_INVALID_TIMESTAMP = defineError(
  'ERR_PERFORMANCE_INVALID_TIMESTAMP',
  TypeError,
  (time) => `${time} is not a valid timestamp`,
);

/** The first argument of a constructor that programs may not call. */
const kConstruct = Symbol('construct');

/** The fields of performance.nodeTiming that a measure may name, and so a mark may not. */
const milestoneNames = ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'];

/** @param {string} name */
function validateMarkName(name) {
  if (milestoneNames.includes(name)) throw ERR_INVALID_ARG_VALUE('name', name);
}

/** @param {number} time */
function validTimestamp(time) {
  if (time < 0) throw ERR_PERFORMANCE_INVALID_TIMESTAMP(time);
  return time;
}

/** @param {unknown} detail */
function copyDetail(detail) {
  if (detail === undefined || detail === null) return null;
  return require('internal/web/structured_clone').structuredClone(detail);
}

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number, detail: any }} Fields */

/**
 * An entry's fields, after checking that it is one, and of this type if one is given.
 * @type {(entry: unknown, className?: string, type?: string) => Fields}
 */
let fieldsOf;

class PerformanceEntry {
  /** @type {Fields} */
  #fields;

  static {
    fieldsOf = (/** @type {any} */ entry, className = 'PerformanceEntry', type = undefined) => {
      const fields = Object(entry) === entry && #fields in entry ? entry.#fields : undefined;
      if (fields === undefined || (type !== undefined && fields.entryType !== type)) throw ERR_INVALID_THIS(className);
      return fields;
    };
  }

  /** @param {symbol} [token] @param {unknown} [detail] */
  constructor(token = undefined, name = '', entryType = '', startTime = 0, duration = 0, detail = undefined) {
    if (token !== kConstruct) throw ERR_ILLEGAL_CONSTRUCTOR();
    this.#fields = { name, entryType, startTime, duration, detail };
  }

  get name() {
    return fieldsOf(this).name;
  }

  get entryType() {
    return fieldsOf(this).entryType;
  }

  get startTime() {
    return fieldsOf(this).startTime;
  }

  get duration() {
    return fieldsOf(this).duration;
  }

  /** @returns {Record<string, any>} */
  toJSON() {
    const { name, entryType, startTime, duration, detail } = fieldsOf(this);
    const common = { name, entryType, startTime, duration };
    return detail === undefined ? common : { ...common, detail };
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs(this.constructor.name, this.toJSON(), depth, options);
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{ startTime?: number, detail?: unknown }} [options]
   */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('name');
    const text = `${name}`;
    validateMarkName(text);
    if (options !== undefined) validateObject(options, 'options', { nullable: true });
    const startTime = options?.startTime ?? sinceStart();
    validateNumber(startTime, 'startTime');
    super(kConstruct, text, 'mark', validTimestamp(startTime), 0, copyDetail(options?.detail));
  }

  get detail() {
    return fieldsOf(this, 'PerformanceMark', 'mark').detail;
  }
}

class PerformanceMeasure extends PerformanceEntry {
  get detail() {
    return fieldsOf(this, 'PerformanceMeasure', 'measure').detail;
  }
}

/** An entry that the runtime itself reports. */
class PerformanceNodeEntry extends PerformanceEntry {
  get detail() {
    return fieldsOf(this, 'NodePerformanceEntry').detail;
  }
}

for (const type of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) defineInterface(type);
delete (/** @type {any} */ (PerformanceEntry.prototype)[Symbol.toStringTag]);

module.exports = {
  copyDetail,
  kConstruct,
  milestoneNames,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceNodeEntry,
  validateMarkName,
  validTimestamp,
};
