// node:stream/promises.
'use strict';

const { whenFinished } = require('internal/streams/finished');
const { pipelineToPromise } = require('internal/streams/pipeline');

module.exports = { finished: whenFinished, pipeline: pipelineToPromise };
