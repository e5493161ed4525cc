// What the C++ side of addons asks of the library.
'use strict';

const { Buffer } = require('buffer');
const { captureScope, currentScope, destroyScope, enterScope, exitScope, tracking } = require('internal/async_scope');
const { FastBuffer } = require('internal/buffer/fast');
const { untransferable } = require('internal/web/cloning');

/** By the values of node::encoding. */
const ENCODINGS = ['ascii', 'utf8', 'base64', 'ucs2', 'latin1', 'hex', 'buffer', 'base64url'];

/** @type {Map<number, import('internal/async_scope').Scope>} */
const scopes = new Map();

/** @type {(type: unknown, resource: unknown, trigger: number) => number} */
hooks.addonOpenScope = (type, resource, trigger) => {
  if (!tracking.active) return 0;
  const scope = captureScope(String(type), Object(resource), trigger < 0 ? undefined : trigger);
  scopes.set(scope.asyncId, scope);
  return scope.asyncId;
};
hooks.addonEnterScope = (/** @type {number} */ id) => enterScope(scopes.get(id));
hooks.addonExitScope = (/** @type {number} */ id) => exitScope(scopes.get(id));
hooks.addonCloseScope = (/** @type {number} */ id) => {
  destroyScope(scopes.get(id));
  scopes.delete(id);
};
hooks.addonCurrentId = (/** @type {boolean} */ ofTrigger) =>
  ofTrigger ? (currentScope()?.triggerAsyncId ?? 0) : (currentScope()?.asyncId ?? tracking.outermostId);

hooks.addonForgives = () => {
  const flag = '--force-node-api-uncaught-exceptions-policy';
  if (require('internal/options').getOption(flag)) return false;
  const message = `Uncaught Node-API callback exception detected, please run node with option ${flag}=true to handle those exceptions properly.`;
  process.emitWarning(message, 'DeprecationWarning', 'DEP0168');
  return true;
};

/** @type {(memory: ArrayBuffer, offset: number, size: number) => Uint8Array} */
hooks.addonBuffer = (memory, offset, size) =>
  memory.detached ? new FastBuffer(0) : new FastBuffer(memory, offset, size);
hooks.addonPin = (/** @type {ArrayBuffer} */ memory) => void untransferable.add(memory);

/** @type {(buffer: Buffer, encoding: number) => unknown} */
hooks.addonEncode = (buffer, encoding) =>
  ENCODINGS[encoding] === 'buffer' ? buffer : buffer.toString(ENCODINGS[encoding]);
/** @type {(text: unknown, encoding: number) => Uint8Array} */
hooks.addonDecode = (text, encoding) => {
  if (ArrayBuffer.isView(text)) return new FastBuffer(text.buffer, text.byteOffset, text.byteLength);
  return Buffer.from(`${text}`, ENCODINGS[encoding] === 'buffer' ? 'utf8' : ENCODINGS[encoding]);
};

/**
 * A negative number is libuv's status, and a positive one C's errno. Node words the two differently.
 * @type {(errno: number, syscall?: string, message?: string, path?: string, dest?: string) => Error}
 */
hooks.addonSystemError = (errno, syscall, message, path, dest) => {
  const { errnoDescription, errnoName } = require('internal/errors/errno');
  const code = errnoName(-Math.abs(errno));
  const what = errno > 0 ? `${code}, ${message}` : `${code}: ${message || errnoDescription(errno)}, ${syscall}`;
  const where = [path, dest].filter((each) => each !== undefined).map((each) => ` '${each}'`);
  const fields = Object.entries({ errno, code, syscall, path, dest }).filter(([, value]) => value !== undefined);
  return Object.assign(new Error(what + where.join(' ->')), Object.fromEntries(fields));
};
