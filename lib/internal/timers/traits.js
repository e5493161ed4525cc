// What a timeout or an immediate holds besides its public fields. Nearly all share one of two of these, since the
// cost of many timers is mostly that of collecting them, which goes by their size.
'use strict';

/**
 * @typedef {object} Traits
 * @property {boolean} referenced
 * @property {import('internal/async_scope').Scope | undefined} scope
 * @property {number} id the number that the program knows it by, or 0
 */

/** @type {Traits} */
const REFERENCED = { referenced: true, scope: undefined, id: 0 };
/** @type {Traits} */
const UNREFERENCED = { referenced: false, scope: undefined, id: 0 };

/** @type {(referenced: boolean, scope?: Traits['scope'], id?: number) => Traits} */
function traitsOf(referenced, scope = undefined, id = 0) {
  if (scope !== undefined || id !== 0) return { referenced, scope, id };
  return referenced ? REFERENCED : UNREFERENCED;
}

module.exports = { traitsOf };
