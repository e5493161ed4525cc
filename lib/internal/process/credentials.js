// The process's user, groups and file mode mask.
'use strict';

const { defineError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { errnoDescription, errnoName } = require('internal/errors/errno');
const { parseFileMode, validateArrayOf, validateUint32 } = require('internal/validators');

/** @typedef {number | string} Identifier a number or a name */

const ops = binding('process');

const ERR_UNKNOWN_CREDENTIAL = defineError(
  'ERR_UNKNOWN_CREDENTIAL',
  Error,
  (kind, id) => `${kind} identifier does not exist: ${id}`,
);

/** @type {(id: unknown, name: string) => void} */
function validateIdentifier(id, name) {
  if (typeof id === 'number') validateUint32(id, name);
  else if (typeof id !== 'string') throw ERR_INVALID_ARG_TYPE(name, ['number', 'string'], id);
}

/** @type {(kind: 'User' | 'Group', id: Identifier) => number} */
function toNumber(kind, id) {
  if (typeof id === 'number') return id;
  const number = kind === 'User' ? ops.userID(id) : ops.groupID(id);
  if (number < 0) throw ERR_UNKNOWN_CREDENTIAL(kind, id);
  return number;
}

/** @type {(call: string, ids: number[], syscall?: string) => void} */
function change(call, ids, syscall = call) {
  const errno = ops.setCredentials(call, ids);
  if (errno === 0) return;
  const code = errnoName(errno);
  const reason = errnoDescription(errno).replace(/^./, (first) => first.toUpperCase());
  throw Object.assign(new Error(`${code}, ${reason}`), { errno: -errno, code, syscall });
}

/** @type {(call: string, kind: 'User' | 'Group') => (id: Identifier) => void} */
const setter = (call, kind) => (id) => {
  validateIdentifier(id, 'id');
  change(call, [toNumber(kind, id)]);
};

/** @param {Identifier[]} groups */
function setgroups(groups) {
  validateArrayOf(groups, 'groups', validateIdentifier);
  const ids = groups.map((group) => toNumber('Group', group));
  change('setgroups', ids);
}

/** @type {(user: Identifier, extraGroup: Identifier) => void} */
function initgroups(user, extraGroup) {
  validateIdentifier(user, 'user');
  validateIdentifier(extraGroup, 'extraGroup');
  const ids = new Set([toNumber('Group', extraGroup), ...ops.groupsOfUser(`${user}`)]);
  change('setgroups', [...ids], 'initgroups');
}

/** @param {number | string} [mask] */
function umask(mask) {
  return mask === undefined ? ops.umask() : ops.setUmask(parseFileMode(mask, 'mask'));
}

module.exports = {
  getuid: () => ops.credentials()[0],
  geteuid: () => ops.credentials()[1],
  getgid: () => ops.credentials()[2],
  getegid: () => ops.credentials()[3],
  getgroups: () => [...new Set([...(ops.groups() ?? []), ops.credentials()[3]])],
  setuid: setter('setuid', 'User'),
  seteuid: setter('seteuid', 'User'),
  setgid: setter('setgid', 'Group'),
  setegid: setter('setegid', 'Group'),
  setgroups,
  initgroups,
  umask,
};
