// The diagnostics channels that report each require and import.
'use strict';

const { tracingChannel } = require('diagnostics_channel');

module.exports = { imports: tracingChannel('module.import'), requires: tracingChannel('module.require') };
