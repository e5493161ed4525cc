const http = require('node:http');
const express = require('express');
const { listen, users } = require('../data.js');

const everyone = users(100);
const app = express().get('/users/:count', (request, response) =>
  response.json(everyone.slice(0, request.params.count)),
);
listen(http.createServer(app)).then((port) => console.log(`${port}`));
