// What keeps the loop alive, by Node's names, for process.getActiveResourcesInfo().
'use strict';

/** @type {(() => Iterable<string>)[]} */
const reporters = [];

/**
 * Adds a function that yields a name, such as 'Timeout', for each of a module's referenced resources.
 * @param {() => Iterable<string>} report
 */
function reportActiveResources(report) {
  reporters.push(report);
}

function getActiveResourcesInfo() {
  return reporters.flatMap((report) => [...report()]);
}

module.exports = { getActiveResourcesInfo, reportActiveResources };
