// fs.glob: walks only the folders that the patterns can reach, each once for all of them.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { fromURL } = require('internal/fs/arguments');
const { UV_DIRENT_DIR, UV_DIRENT_FILE, UV_DIRENT_LINK, UV_DIRENT_UNKNOWN } = require('internal/fs/constants');
const { Dirent } = require('internal/fs/dirent');
const { GLOBSTAR, matchesGlob, matchesName, parseGlob } = require('internal/fs/glob_match');
const { runPromised } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { validateArrayOf, validateBoolean, validateObject, validateString } = require('internal/validators');
const { basename, dirname, join, resolve } = require('path');

/**
 * @typedef {import('internal/fs/jobs').Steps} Steps
 * @typedef {{ segment: import('internal/fs/glob_match').Segment, next: Tail | null }} Tail what is left of a pattern
 * @typedef {{ path: string, entry?: Dirent, tails: Set<Tail | null>, above: string[] }} Place
 */

/**
 * Runs a task whose failure means only that nothing matches there.
 * @type {(task: import('internal/fs/jobs').Task) => Steps}
 */
function* attempt(task) {
  try {
    return yield task;
  } catch (error) {
    if (error.errno === undefined) throw error;
  }
}

/** @type {(segment: unknown) => boolean} */
const isLiteral = (segment) => typeof segment === 'string' && segment !== GLOBSTAR;

/** @param {any} stats */
function typeOf(stats) {
  if (stats.isDirectory()) return UV_DIRENT_DIR;
  if (stats.isSymbolicLink()) return UV_DIRENT_LINK;
  return stats.isFile() ? UV_DIRENT_FILE : UV_DIRENT_UNKNOWN;
}

class Search {
  #cwd;
  #exclude;
  #withFileTypes;
  #followSymlinks;
  /** @type {Place[]} */
  #places = [];
  #found = new Set();

  /**
   * @param {any} pattern
   * @param {any} options
   */
  constructor(pattern, options = {}) {
    validateObject(options, 'options');
    const { cwd, exclude, withFileTypes, followSymlinks } = options;
    this.#cwd = fromURL(cwd) ?? '.';
    this.#withFileTypes = Boolean(withFileTypes);
    this.#followSymlinks = followSymlinks ?? false;
    validateBoolean(this.#followSymlinks, 'options.followSymlinks');
    if (Array.isArray(exclude)) {
      validateArrayOf(exclude, 'options.exclude', validateString);
      this.#exclude = exclude.map((excluded) => resolve(this.#cwd, excluded));
    } else if (exclude === undefined || exclude === null || typeof exclude === 'function') this.#exclude = exclude;
    else throw ERR_INVALID_ARG_TYPE('options.exclude', ['string[]', 'function'], exclude);

    if (typeof pattern === 'object') validateArrayOf(pattern, 'patterns', validateString);
    else validateString(pattern, 'patterns');
    const roots = new Map();
    for (const segments of [pattern].flat().filter(Boolean).flatMap(parseGlob)) {
      const root = segments[0] === '' ? '/' : '.';
      const tail = segments
        .slice(root === '/' ? 1 : 0)
        .reduceRight((next, segment) => ({ segment, next }), /** @type {any} */ (null));
      roots.set(root, (roots.get(root) ?? new Set()).add(tail));
    }
    for (const [path, tails] of roots) this.#places.push({ path, tails, above: [] });
  }

  get done() {
    return this.#places.length === 0;
  }

  /** @param {string} path */
  #locate(path) {
    return path[0] === '/' ? path : join(this.#cwd, path);
  }

  /** @type {(path: string, entry: Dirent) => boolean} */
  #isExcluded(path, entry) {
    const exclude = this.#exclude;
    if (!exclude || path === '.') return false;
    if (Array.isArray(exclude)) {
      const full = resolve(this.#cwd, path) + (entry.isDirectory() ? '/' : '');
      return exclude.some((pattern) => matchesGlob(full, pattern));
    }
    return this.#withFileTypes ? exclude(entry) : exclude(entry.name) || (path !== entry.name && exclude(path));
  }

  /** @type {(path: string) => Steps} */
  *#lookUp(path) {
    const full = resolve(this.#cwd, path);
    const stats = yield* attempt(operations.lstat(full, { throwIfNoEntry: false }));
    return stats && new Dirent(basename(full), typeOf(stats), dirname(full));
  }

  /**
   * Visits the next place, and returns the matches there.
   * @returns {Steps}
   */
  *step() {
    const place = this.#places.pop();
    const { path, tails } = place;
    const entry = place.entry ?? (yield* this.#lookUp(path));
    if (entry === undefined || (place.entry === undefined && this.#isExcluded(path, entry))) return [];
    const target = entry.isSymbolicLink() ? yield* attempt(operations.stat(this.#locate(path))) : entry;
    const isFolder = Boolean(target?.isDirectory());
    // This also sees the tails that it adds: ** may span nothing.
    for (const tail of isFolder ? tails : []) {
      if (tail?.segment === GLOBSTAR || tail?.segment === '.' || tail?.segment === '') tails.add(tail.next);
    }
    const matches = [];
    if (tails.has(null)) this.#report(path, entry, matches);
    if (isFolder && !(yield* this.#isLoop(place))) yield* this.#descend(place, matches);
    return matches;
  }

  /** @type {(place: Place) => Steps} */
  *#isLoop(place) {
    if (!this.#followSymlinks || ![...place.tails].some((tail) => tail?.segment === GLOBSTAR)) return false;
    const real = yield* attempt(operations.realpathNative(this.#locate(place.path)));
    if (place.above.includes(real)) return true;
    place.above = [...place.above, real];
    return false;
  }

  /** @type {(place: Place, matches: unknown[]) => Steps} */
  *#descend({ path, tails, above }, matches) {
    const live = [...tails].filter((tail) => tail !== null && tail.segment !== '.' && tail.segment !== '');
    const mustList = live.some(({ segment }) => !isLiteral(segment));
    for (const { segment, next } of live) {
      if (segment !== '..' && mustList) continue;
      this.#places.push({ path: join(path, String(segment)), tails: new Set([next]), above: [] });
    }
    if (!mustList) return;
    const entries = yield* attempt(operations.readdir(this.#locate(path), { withFileTypes: true }));
    const prefix = path === '.' ? '' : join(path, '/');
    for (const entry of entries ?? []) {
      const rest = this.#tailsAfter(entry, live);
      const child = prefix + entry.name;
      if (rest === undefined || this.#isExcluded(child, entry)) continue;
      if (entry.isDirectory() || entry.isSymbolicLink()) this.#places.push({ path: child, entry, tails: rest, above });
      else if (rest.has(null)) this.#report(child, entry, matches);
    }
  }

  /** @type {(entry: Dirent, tails: Tail[]) => Set<Tail | null> | undefined} */
  #tailsAfter(entry, tails) {
    let rest;
    for (const tail of tails) {
      const spans = tail.segment === GLOBSTAR;
      if (spans ? entry.name[0] === '.' : !matchesName(tail.segment, entry.name)) continue;
      const goesOn = spans && (entry.isDirectory() || (this.#followSymlinks && entry.isSymbolicLink()));
      const ends = !spans || tail.next === null;
      if (goesOn || ends) rest ??= new Set();
      if (goesOn) rest.add(tail);
      if (ends) rest.add(tail.next);
    }
    return rest;
  }

  /** @type {(path: string, entry: Dirent, matches: unknown[]) => void} */
  #report(path, entry, matches) {
    if (this.#found.has(path)) return;
    this.#found.add(path);
    matches.push(this.#withFileTypes ? entry : path);
  }
}

/** @type {(search: Search) => Steps} */
function* exhaust(search) {
  const batches = [];
  while (!search.done) batches.push(yield* search.step());
  return batches.flat();
}

/** @type {import('internal/fs/jobs').Planner} */
const collect = (pattern, options) => exhaust(new Search(pattern, options));

/** @type {(pattern: any, options: any) => AsyncGenerator<any>} */
async function* iterate(pattern, options) {
  const search = new Search(pattern, options);
  while (!search.done) yield* await runPromised(() => search.step());
}

module.exports = { collect, iterate };
