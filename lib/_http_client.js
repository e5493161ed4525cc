// node:_http_client, an old way in to part of node:http.
'use strict';

module.exports = { ClientRequest: require('internal/http/client_request').ClientRequest };
