const fastify = require('fastify');
const { users } = require('../data.js');

const everyone = users(100);
const app = fastify().get('/users/:count', async (request) => everyone.slice(0, request.params.count));
app.listen({ port: 0, host: '127.0.0.1' }).then(() => console.log(`${app.server.address().port}`));
