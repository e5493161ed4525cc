// node:_http_agent, an old way in to part of node:http.
'use strict';

const { Agent, agents } = require('internal/http/agent');

module.exports = {
  Agent,
  get globalAgent() {
    return agents.global;
  },
  set globalAgent(agent) {
    agents.global = agent;
  },
};
