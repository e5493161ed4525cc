// module.SourceMap: a decoded source map (ECMA-426).
'use strict';

const { validateObject } = require('internal/validators');

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const MORE = 32;

/** @typedef {[line: number, column: number, source?: string, sourceLine?: number, sourceColumn?: number, name?: string]} Mapping */

/**
 * The numbers of one segment.
 * @param {string} segment
 */
function decodeNumbers(segment) {
  const numbers = [];
  for (let i = 0, value = 0, shift = 0; i < segment.length; i++) {
    const digit = DIGITS.indexOf(segment[i]);
    value |= (digit & (MORE - 1)) << shift;
    shift += 5;
    if (digit & MORE) continue;
    // Negative zero stands for the one value whose magnitude does not fit.
    numbers.push(value & 1 ? -(value >>> 1) || -(2 ** 31) : value >>> 1);
    value = shift = 0;
  }
  return numbers;
}

/** @type {(map: any, firstLine: number, firstColumn: number, mappings: Mapping[]) => void} */
function decode(map, firstLine, firstColumn, mappings) {
  for (const { offset, map: section } of map.sections ?? []) {
    decode(section, firstLine + offset.line, offset.column + (offset.line === 0 ? firstColumn : 0), mappings);
  }
  const totals = [0, 0, 0, 0, 0];
  `${map.mappings ?? ''}`.split(';').forEach((segments, index) => {
    totals[0] = index === 0 ? firstColumn : 0;
    for (const segment of segments.split(',')) {
      const numbers = decodeNumbers(segment);
      for (let i = 0; i < numbers.length; i++) totals[i] += numbers[i];
      const name = numbers.length > 4 ? map.names?.[totals[4]] : undefined;
      if (numbers.length > 3)
        mappings.push([firstLine + index, totals[0], map.sources?.[totals[1]], totals[2], totals[3], name]);
      else if (numbers.length > 0) mappings.push([firstLine + index, totals[0]]);
    }
  });
}

/** @param {any} payload */
function copyOf(payload) {
  return Object.fromEntries(
    Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );
}

class SourceMap {
  #payload;
  #lineLengths;
  /** @type {Mapping[] | undefined} */
  #mappings;

  /**
   * @param {object} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = Array.isArray(lineLengths) && lineLengths.length > 0 ? [...lineLengths] : undefined;
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /**
   * The last mapping at or before a place, which counts from zero.
   * @type {(line: number, column: number) => any}
   */
  findEntry(line, column) {
    if (this.#mappings === undefined) {
      this.#mappings = [];
      decode(this.#payload, 0, 0, this.#mappings);
      this.#mappings.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    }
    let low = 0;
    for (let high = this.#mappings.length; low < high; ) {
      const middle = (low + high) >>> 1;
      const mapping = this.#mappings[middle];
      if ((mapping[0] - line || mapping[1] - column) > 0) high = middle;
      else low = middle + 1;
    }
    if (low === 0) return {};
    const [generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name] =
      this.#mappings[low - 1];
    return { generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name };
  }

  /**
   * The original of a place, which counts from one as in a stack trace.
   * @type {(line: number, column: number) => any}
   */
  findOrigin(line, column) {
    const entry = this.findEntry(line - 1, column - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
