// The WebSocket client. Its events load no networking.
'use strict';

const { defineLazyExports } = require('internal/lazy');

defineLazyExports(module.exports, 'internal/websocket/events', ['CloseEvent', 'ErrorEvent']);
defineLazyExports(module.exports, 'internal/websocket/websocket', ['WebSocket']);
