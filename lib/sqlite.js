// node:sqlite.
'use strict';

if (!require('internal/options').getOption('--experimental-sqlite', true)) {
  throw require('internal/modules/builtins').ERR_UNKNOWN_BUILTIN_MODULE('node:sqlite');
}

const { backup } = require('internal/sqlite/backup');
const { Database } = require('internal/sqlite/database');
const { Session } = require('internal/sqlite/session');
const { Statement } = require('internal/sqlite/statement');

/** @type {Record<string, number>} */
const constants = {};

/** @type {(prefix: string, first: number, names: string) => void} */
function enumerate(prefix, first, names) {
  names.split(/\s+/).forEach((name, index) => {
    constants[prefix + name] = first + index;
  });
}

enumerate('SQLITE_CHANGESET_', 0, 'OMIT REPLACE ABORT');
enumerate('SQLITE_CHANGESET_', 1, 'DATA NOTFOUND CONFLICT CONSTRAINT FOREIGN_KEY');
enumerate('SQLITE_', 0, 'OK DENY IGNORE');
enumerate(
  'SQLITE_',
  0,
  `COPY CREATE_INDEX CREATE_TABLE CREATE_TEMP_INDEX CREATE_TEMP_TABLE CREATE_TEMP_TRIGGER CREATE_TEMP_VIEW CREATE_TRIGGER
  CREATE_VIEW DELETE DROP_INDEX DROP_TABLE DROP_TEMP_INDEX DROP_TEMP_TABLE DROP_TEMP_TRIGGER DROP_TEMP_VIEW DROP_TRIGGER
  DROP_VIEW INSERT PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH ALTER_TABLE REINDEX ANALYZE CREATE_VTABLE
  DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE`,
);

module.exports = { Database, DatabaseSync: Database, Statement, StatementSync: Statement, Session, constants, backup };
