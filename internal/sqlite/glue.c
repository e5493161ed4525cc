#include "glue.h"

#include <stdlib.h>
#include <string.h>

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

typedef union {
  int64_t integer;
  double real;
} number;

// Returns false if memory runs out.
static int add(glue_list* list, int kind, number head, const void* bytes) {
  size_t size = GLUE_HEAD_SIZE + (bytes ? head.integer : 0);
  if (list->capacity - list->size < size) {
    size_t capacity = list->size * 2 + size + 256;
    uint8_t* grown = realloc(list->data, capacity);
    if (!grown) return 0;
    list->data = grown;
    list->capacity = capacity;
  }
  uint8_t* at = list->data + list->size;
  at[0] = kind;
  memcpy(at + 1, &head, sizeof head);
  if (bytes) memcpy(at + GLUE_HEAD_SIZE, bytes, head.integer);
  list->size += size;
  return 1;
}

static int add_value(glue_list* list, sqlite3_value* value) {
  int kind = sqlite3_value_type(value);
  number head = {0};
  const void* bytes = NULL;
  if (kind == SQLITE_INTEGER) {
    head.integer = sqlite3_value_int64(value);
  } else if (kind == SQLITE_FLOAT) {
    head.real = sqlite3_value_double(value);
  } else if (kind != SQLITE_NULL) {
    bytes = kind == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
    head.integer = sqlite3_value_bytes(value);
    if (!bytes && head.integer > 0) return 0;
  }
  return add(list, kind, head, bytes);
}

static int bind_all(sqlite3_stmt* statement, const uint8_t* values, size_t size) {
  int status = SQLITE_OK;
  int index = 0;
  for (size_t at = 0; at < size && status == SQLITE_OK;) {
    int kind = values[at];
    number head;
    memcpy(&head, values + at + 1, sizeof head);
    at += GLUE_HEAD_SIZE;
    const char* bytes = (const char*)values + at;
    index++;
    if (kind == SQLITE_INTEGER) {
      status = sqlite3_bind_int64(statement, index, head.integer);
    } else if (kind == SQLITE_FLOAT) {
      status = sqlite3_bind_double(statement, index, head.real);
    } else if (kind == SQLITE_NULL) {
      status = sqlite3_bind_null(statement, index);
    } else {
      at += head.integer;
      status = kind == SQLITE_TEXT
                   ? sqlite3_bind_text64(statement, index, bytes, head.integer, SQLITE_TRANSIENT, SQLITE_UTF8)
                   : sqlite3_bind_blob64(statement, index, bytes, head.integer, SQLITE_TRANSIENT);
    }
  }
  for (int count = sqlite3_bind_parameter_count(statement); index < count && status == SQLITE_OK;) {
    status = sqlite3_bind_null(statement, ++index);
  }
  return status;
}

static int read_rows(sqlite3_stmt* statement, int mode, glue_list* rows) {
  int status;
  do {
    status = sqlite3_step(statement);
    int columns = status == SQLITE_ROW && mode != GLUE_RUN ? sqlite3_column_count(statement) : 0;
    // A connection has no mutex, so the values of its columns are safe to read directly.
    for (int i = 0; i < columns; i++) {
      if (!add_value(rows, sqlite3_column_value(statement, i))) status = SQLITE_NOMEM;
    }
  } while (status == SQLITE_ROW && mode == GLUE_ALL);
  if (status == SQLITE_ROW && mode == GLUE_NEXT) return status;
  // Outside a transaction, this is what commits.
  int reset = sqlite3_reset(statement);
  return status == SQLITE_ROW || status == SQLITE_DONE ? reset : status;
}

glue_outcome glue_execute(sqlite3_stmt* statement, int mode, uint8_t* parameters, size_t size, uint8_t* spare,
                          size_t capacity) {
  glue_outcome outcome = {.status = SQLITE_OK, .rows = {spare, 0, capacity}};
  if (mode != GLUE_NEXT) {
    sqlite3_reset(statement);
    outcome.status = bind_all(statement, parameters, size);
  }
  if (mode == GLUE_START || outcome.status != SQLITE_OK) return outcome;
  outcome.status = read_rows(statement, mode, &outcome.rows);
  outcome.compilations = 1 + sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_REPREPARE, 0);
  if (mode == GLUE_RUN) {
    sqlite3* db = sqlite3_db_handle(statement);
    int added = add(&outcome.rows, SQLITE_INTEGER, (number){sqlite3_changes64(db)}, NULL) &&
                add(&outcome.rows, SQLITE_INTEGER, (number){sqlite3_last_insert_rowid(db)}, NULL);
    if (!added) outcome.status = SQLITE_NOMEM;
  }
  return outcome;
}

void glue_return_bytes(sqlite3_context* call, int kind, uint8_t* bytes, size_t size) {
  const char* start = size ? (const char*)bytes : "";
  if (kind == SQLITE_TEXT) sqlite3_result_text64(call, start, size, SQLITE_TRANSIENT, SQLITE_UTF8);
  if (kind == SQLITE_BLOB) sqlite3_result_blob64(call, start, size, SQLITE_TRANSIENT);
}

static void forward(sqlite3_context* call, int purpose, int count, sqlite3_value** args) {
  int64_t* group = purpose == GLUE_SCALAR ? NULL : sqlite3_aggregate_context(call, sizeof(int64_t));
  int ready = purpose == GLUE_SCALAR || group;
  glue_list list = {0};
  for (int i = 0; i < count && ready; i++) ready = add_value(&list, args[i]);
  if (ready) {
    // Numbers return this way, which saves a call from Go.
    struct nodusSqliteCall_return result =
        nodusSqliteCall((uintptr_t)sqlite3_user_data(call), call, purpose, group, &list);
    number value = {result.r1};
    if (result.r0 == SQLITE_INTEGER) sqlite3_result_int64(call, value.integer);
    if (result.r0 == SQLITE_FLOAT) sqlite3_result_double(call, value.real);
  } else {
    sqlite3_result_error_nomem(call);
  }
  free(list.data);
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
