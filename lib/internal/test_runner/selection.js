// Which tests run: by `only`, by name and by tag.
'use strict';

/** @typedef {import('internal/test_runner/test').Test} Test */

/** @type {(test: Test, patterns: RegExp[]) => boolean} */
function nameMatches(test, patterns) {
  const names = test.lineage().map(({ name }) => name);
  const candidates = [...names, names.join(' ').trim()];
  return patterns.some((pattern) => candidates.some((name) => name.search(pattern) !== -1));
}

/** @type {(test: Test, predicate: (test: Test) => boolean) => boolean} */
function holdsWithin(test, predicate) {
  return predicate(test) || (test.type === 'suite' && test.subtests.all.some((child) => holdsWithin(child, predicate)));
}

/** @param {Test} test */
const leadsToOnly = (test) => holdsWithin(test, ({ only }) => only === true);

/** @param {Test} test */
function passesOnly(test) {
  if (!test.root.settings.honoursOnly || leadsToOnly(test)) return true;
  return test.only !== false && !test.parent.runsOnlyMarked && !test.parent.hasMarkedDescendant;
}

/** @param {Test} test */
function isSelected(test) {
  const { namePatterns, skipPatterns, tagFilters } = test.root.settings;
  if (skipPatterns.length > 0 && nameMatches(test, skipPatterns)) return false;
  if (namePatterns.length > 0 && !holdsWithin(test, (each) => nameMatches(each, namePatterns))) return false;
  if (tagFilters.length > 0 && !holdsWithin(test, ({ tags }) => tagFilters.every((tag) => tags.includes(tag)))) {
    return false;
  }
  return passesOnly(test);
}

module.exports = { isSelected };
