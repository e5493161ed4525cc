#include "glue.h"

#include <stddef.h>

#include "_cgo_export.h"

// Counting memory takes a process-wide lock for each allocation.
void glue_initialize(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

int glue_switch(sqlite3* db, int option, int on) { return sqlite3_db_config(db, option, on, NULL); }

static void fold_ascii(sqlite3_context* call, int count, sqlite3_value** args) {
  (void)count;
  const char* text = (const char*)sqlite3_value_text(args[0]);
  if (!text) return;
  int size = sqlite3_value_bytes(args[0]);
  char* folded = sqlite3_malloc64(size + 1);
  if (!folded) {
    sqlite3_result_error_nomem(call);
    return;
  }
  char first = *(const char*)sqlite3_user_data(call);
  for (int i = 0; i < size; i++) folded[i] = text[i] >= first && text[i] < first + 26 ? text[i] ^ 0x20 : text[i];
  sqlite3_result_text(call, folded, size, sqlite3_free);
}

// This build of SQLite folds case with ICU. Other builds fold only ASCII, and indexes made by them depend on that.
int glue_drop_icu(sqlite3* db) {
  const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
  const int encodings[] = {SQLITE_UTF16, SQLITE_UTF8};
  for (int i = 0; i < 2; i++) {
    int variant = (flags & ~SQLITE_UTF8) | encodings[i];
    sqlite3_create_function(db, "lower", 1, variant, "A", fold_ascii, NULL, NULL);
    sqlite3_create_function(db, "upper", 1, variant, "a", fold_ascii, NULL, NULL);
  }
  sqlite3_create_function(db, "regexp", 2, SQLITE_ANY, NULL, NULL, NULL, NULL);
  return sqlite3_exec(db, "PRAGMA case_sensitive_like = OFF", NULL, NULL, NULL);
}

int glue_bind(sqlite3_stmt* statement, int index, int kind, int64_t integer, double real, const void* bytes,
              int64_t size) {
  switch (kind) {
    case SQLITE_INTEGER:
      return sqlite3_bind_int64(statement, index, integer);
    case SQLITE_FLOAT:
      return sqlite3_bind_double(statement, index, real);
    case SQLITE_TEXT:
      return sqlite3_bind_text64(statement, index, size ? bytes : "", size, SQLITE_TRANSIENT, SQLITE_UTF8);
    case SQLITE_BLOB:
      return sqlite3_bind_blob64(statement, index, size ? bytes : "", size, SQLITE_TRANSIENT);
  }
  return sqlite3_bind_null(statement, index);
}

void glue_return(sqlite3_context* call, int kind, int64_t integer, double real, const void* bytes, int64_t size) {
  if (kind == SQLITE_INTEGER) sqlite3_result_int64(call, integer);
  if (kind == SQLITE_FLOAT) sqlite3_result_double(call, real);
  if (kind == SQLITE_TEXT) sqlite3_result_text64(call, size ? bytes : "", size, SQLITE_TRANSIENT, SQLITE_UTF8);
  if (kind == SQLITE_BLOB) sqlite3_result_blob64(call, size ? bytes : "", size, SQLITE_TRANSIENT);
}

void glue_read(sqlite3_value* from, glue_value* to) {
  *to = (glue_value){.kind = sqlite3_value_type(from)};
  if (to->kind == SQLITE_INTEGER) {
    to->integer = sqlite3_value_int64(from);
  } else if (to->kind == SQLITE_FLOAT) {
    to->real = sqlite3_value_double(from);
  } else if (to->kind != SQLITE_NULL) {
    to->bytes = to->kind == SQLITE_TEXT ? sqlite3_value_text(from) : sqlite3_value_blob(from);
    to->size = to->bytes ? sqlite3_value_bytes(from) : 0;
  }
}

// A connection has no mutex, so the values of its columns are safe to read directly.
void glue_read_row(sqlite3_stmt* statement, glue_value* row, int columns) {
  for (int i = 0; i < columns; i++) glue_read(sqlite3_column_value(statement, i), &row[i]);
}

glue_outcome glue_step(sqlite3_stmt* statement, glue_value* row, int room) {
  glue_outcome outcome = {.status = sqlite3_step(statement)};
  if (outcome.status != SQLITE_ROW) return outcome;
  outcome.columns = sqlite3_column_count(statement);
  outcome.compilations = 1 + sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_REPREPARE, 0);
  if (outcome.columns <= room) glue_read_row(statement, row, outcome.columns);
  return outcome;
}

glue_outcome glue_run(sqlite3_stmt* statement) {
  int stepped = sqlite3_step(statement);
  glue_outcome outcome = {.status = sqlite3_reset(statement)};
  if (stepped != SQLITE_ROW && stepped != SQLITE_DONE) outcome.status = stepped;
  outcome.changes = sqlite3_changes64(sqlite3_db_handle(statement));
  outcome.last_row = sqlite3_last_insert_rowid(sqlite3_db_handle(statement));
  return outcome;
}

void glue_restart(sqlite3_stmt* statement) {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

static void forward(sqlite3_context* call, int purpose, int count, sqlite3_value** args) {
  int64_t* group = purpose == GLUE_SCALAR ? NULL : sqlite3_aggregate_context(call, sizeof(int64_t));
  if (purpose != GLUE_SCALAR && !group) {
    sqlite3_result_error_nomem(call);
  } else {
    nodusSqliteCall((uintptr_t)sqlite3_user_data(call), call, purpose, group, count, args);
  }
}

static void on_scalar(sqlite3_context* call, int count, sqlite3_value** args) {
  forward(call, GLUE_SCALAR, count, args);
}
static void on_step(sqlite3_context* call, int count, sqlite3_value** args) { forward(call, GLUE_STEP, count, args); }
static void on_inverse(sqlite3_context* call, int count, sqlite3_value** args) {
  forward(call, GLUE_INVERSE, count, args);
}
static void on_value(sqlite3_context* call) { forward(call, GLUE_VALUE, 0, NULL); }
static void on_final(sqlite3_context* call) { forward(call, GLUE_FINAL, 0, NULL); }
static void on_undefine(void* function) { nodusSqliteUndefine((uintptr_t)function); }

int glue_define(sqlite3* db, const char* name, int arity, int flags, int aggregates, int slides, uintptr_t function) {
  void* data = (void*)function;
  flags |= SQLITE_UTF8;
  if (!aggregates) return sqlite3_create_function_v2(db, name, arity, flags, data, on_scalar, NULL, NULL, on_undefine);
  return sqlite3_create_window_function(db, name, arity, flags, data, on_step, on_final, slides ? on_value : NULL,
                                        slides ? on_inverse : NULL, on_undefine);
}

static int on_authorize(void* connection, int action, const char* a, const char* b, const char* c, const char* d) {
  return nodusSqliteAuthorize((uintptr_t)connection, action, (char*)a, (char*)b, (char*)c, (char*)d);
}

int glue_authorize(sqlite3* db, uintptr_t connection) {
  return sqlite3_set_authorizer(db, connection ? on_authorize : NULL, (void*)connection);
}

static int on_table(void* connection, const char* table) {
  return nodusSqliteFilter((uintptr_t)connection, (char*)table);
}

static int on_conflict(void* connection, int conflict, sqlite3_changeset_iter* change) {
  (void)change;
  return nodusSqliteConflict((uintptr_t)connection, conflict);
}

int glue_apply(sqlite3* db, void* changes, int size, int filters, uintptr_t connection) {
  return sqlite3changeset_apply(db, size, changes, filters ? on_table : NULL, on_conflict, (void*)connection);
}
