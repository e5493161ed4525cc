// The arguments of TestArguments. Each is the text of an expression, so that a report can be pasted into a program.
'use strict';

let state = 1;

function reseed(seed, name) {
  state = seed;
  for (let i = 0; i < name.length; i++) state = Math.imul(state, 31) + name.charCodeAt(i);
}

function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

const pick = (list) => list[below(list.length)];
const words = (text) => text.trim().split(/\s+/);

// No string names a host, or a path outside the working folder.
const KINDS = {
  small: words('0 1 1 2 3 4 8 16 32 64 255 -1'),
  id: words('lastID() lastID() anyID() anyID() 1'),
  stream: words('relay() tcp() layer() lastID()'),
  huge: words('65536 2**31-1 2**31 2**32-1 2**32 2**40 2**53-1 -(2**31) -(2**53) 1e300 2n**63n 2n**64n'),
  odd: words('undefined undefined null NaN Infinity -0 0.5 1n -1n Symbol()'),
  boolean: words('true false'),
  string: words(`'' 'file' 'file' 'folder' 'new' 'a\\0b' '\\ud800' '\\xe9%' 'x'.repeat(7e4) 'utf8' 'hex' 'base64' 'utf16le'
    'sha256' 'aes-128-gcm' 'aes-128-cbc' 'ed25519' 'x25519' 'prime256v1' 'r+' 'gzip' 'raw' ':memory:' '(' '1'
    'timer' 'idle' 'async'`),
  bytes: words(`bytes(0) bytes(1) bytes(12) bytes(16) bytes(16) bytes(32) bytes(7e4) bytes(16).buffer detached()
    detached().buffer shrunk() shrunkView() resizable() resizable() resizable().buffer shared() Buffer.from('file')`),
  typed: words('Float64Array Int32Array Uint32Array Uint16Array BigInt64Array').map((type) => `typed(${type},8,1)`),
  callback: words('callback callback callback spoiler thrower'),
  object: words(`({}) [] [1,2] ['a','b'] [[]] [bytes(4),detached()] Array(7e4) cycle() nested() revoked() Object.create(null)
    coerced(1) coerced('a') Promise.resolve() made() made() made()`),
};
const NUMBERS = [...KINDS.small, ...KINDS.small, ...KINDS.huge];

/** `cheap` leaves out large numbers, for a function whose work they would rightly multiply. */
function anyValue(cheap) {
  const kind = pick([...Object.keys(KINDS), 'string', 'bytes', 'small', 'options', 'options']);
  if (kind === 'options') return `options(${below(1e6)},${cheap})`;
  return valueOfKind(kind, cheap);
}

function valueOfKind(kind, cheap) {
  const text = pick(KINDS[cheap && kind === 'huge' ? 'small' : kind]);
  // Bytes may be read as a number, and an id may be a large one.
  return cheap && /7e4|resizable|made|ID|relay|tcp|layer/.test(text) ? '1' : text;
}

/** Splits a declaration at the separators that no bracket encloses. */
function split(text, separator) {
  const parts = [''];
  let depth = 0;
  for (const char of text.replaceAll('=>', '')) {
    depth += Number('<({['.includes(char)) - Number('>)}]'.includes(char));
    if (char === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += char;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Usually a value of the type that `name: type` declares, so that an op gets past its glue. */
function valueFor(declaration, cheap) {
  const type = declaration.slice(declaration.indexOf(':') + 1).trim();
  const number = () => pick(cheap ? KINDS.small : NUMBERS);
  if (below(16) === 0) return anyValue(cheap);
  if (/^(stream|lower|target)\d+: any/.test(declaration)) return valueOfKind('stream', false);
  if (type.startsWith('{')) {
    const fields = split(type.slice(1, type.lastIndexOf('}')), ';').filter(() => below(4) > 0);
    return `({${fields.map((field) => `${/\w+/.exec(field)}:${valueFor(field, cheap)}`)}})`;
  }
  const element = /^ReadonlyArray<(.*)>/.exec(type)?.[1];
  if (element) return `[${Array.from({ length: below(4) }, () => valueFor(`:${element}`, cheap))}]`;
  if (/^\w+\d+Array/.test(type)) return `typed(${/\w+/.exec(type)},${pick([0, 1, 16, 64])},${number()})`;
  if (type.startsWith('number | bigint')) return number();
  for (const [start, kind] of Object.entries({ number: 'id', boolean: 'boolean', string: 'string', ArrayB: 'bytes' })) {
    if (type.startsWith(start)) return valueOfKind(kind, cheap);
  }
  return type.startsWith('(') ? pick(['callback', 'spoiler']) : anyValue(cheap);
}

const ids = [1];
const objects = [{}];
let lent = [];

/** Keeps a result, to be passed to later calls. */
function remember(result) {
  if (Number.isInteger(result) && result > 0) ids.push(result);
  else if (Object(result) === result && !ArrayBuffer.isView(result)) objects.push(result);
}

/** Shrinks or detaches the buffers that calls have been given. */
function spoil() {
  for (const buffer of lent) {
    try {
      if (buffer.resizable) buffer.resize(0);
      else buffer.transfer();
    } catch {
      // Detached already, or pinned.
    }
  }
  lent = [];
}

function lend(view) {
  lent.push(view.buffer);
  return view;
}

function shrunkBehind(makeView) {
  const buffer = new ArrayBuffer(2 ** 16, { maxByteLength: 2 ** 16 });
  const view = makeView(buffer);
  buffer.resize(8);
  return view;
}

/** For streams to give to other bindings. The library's first handle names the function that hears their events. */
function netOps() {
  new (require('internal/net/stream_handle').TCP)().close();
  return binding('net');
}

const helpers = {
  Buffer,
  lastID: () => ids.at(-1),
  anyID: () => pick(ids.slice(-8)),
  relay: () => netOps().newRelay(),
  tcp: () => netOps().newTCP(),
  layer: () => binding('tls').newLayer(helpers.relay(), below(2) === 0),
  made: () => pick(objects.slice(-8)),
  bytes: (size) => lend(new Uint8Array(size).fill(0x61)),
  typed: (Type, length, value) => lend(new Type(length).fill(Type === BigInt64Array ? 1n : Number(value))),
  shared: () => new Uint8Array(new SharedArrayBuffer(16)),
  resizable: () => lend(new Uint8Array(new ArrayBuffer(2 ** 16, { maxByteLength: 2 ** 20 })).fill(0x61)),
  shrunk: () => shrunkBehind((buffer) => new Uint8Array(buffer, 8192, 8192)),
  shrunkView: () => shrunkBehind((buffer) => new DataView(buffer, 8192, 8192)),
  detached() {
    const view = new Uint8Array(64);
    view.buffer.transfer();
    return view;
  },
  callback: (...args) => module.exports.onCallback(args),
  spoiler: spoil,
  thrower() {
    throw new Error('thrown by an argument');
  },
  coerced: (value) => ({
    [Symbol.toPrimitive]() {
      spoil();
      return value;
    },
  }),
  cycle() {
    const list = [];
    list.push(list);
    return list;
  },
  nested: () => Array.from({ length: 2000 }).reduce((inner) => ({ inner }), {}),
  revoked() {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    return proxy;
  },
  // Has a value for about a quarter of the options that it is asked for.
  options: (seed, cheap) =>
    new Proxy(
      {},
      {
        get(known, name) {
          if (typeof name === 'symbol' || name === 'then' || name === 'length') return undefined;
          if (!Object.hasOwn(known, name)) {
            reseed(seed, name);
            const text = below(4) === 0 ? anyValue(cheap) : 'undefined';
            Object.defineProperty(known, name, { value: evaluate(text), writable: true, configurable: true });
          }
          return known[name];
        },
      },
    ),
};

const compiled = { __proto__: null };

function evaluate(text) {
  compiled[text] ??= new Function(`{${Object.keys(helpers)}}`, `return ${text}`);
  return compiled[text](helpers);
}

module.exports = { anyValue, below, evaluate, pick, remember, reseed, split, spoil, valueFor, onCallback() {} };
