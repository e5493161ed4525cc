// What cgo cannot call, or would call too often: variadic functions, callbacks, and a row's columns.
#ifndef NODUS_SQLITE_GLUE_H_
#define NODUS_SQLITE_GLUE_H_

#define SQLITE_ENABLE_SESSION
#include <sqlite3.h>
#include <stdint.h>

// One value. Its bytes belong to SQLite, and last until the statement moves or the function returns.
typedef struct {
  int kind;
  int size;
  int64_t integer;
  double real;
  const void* bytes;
} glue_value;

typedef struct {
  int status;
  int columns;
  int compilations;
  int64_t changes;
  int64_t last_row;
} glue_outcome;

// What a callback is for. callbacks.go has the same list.
enum { GLUE_SCALAR, GLUE_STEP, GLUE_INVERSE, GLUE_VALUE, GLUE_FINAL };

void glue_initialize(void);
int glue_switch(sqlite3* db, int option, int on);
int glue_drop_icu(sqlite3* db);
int glue_bind(sqlite3_stmt* statement, int index, int kind, int64_t integer, double real, const void* bytes,
              int64_t size);
void glue_return(sqlite3_context* call, int kind, int64_t integer, double real, const void* bytes, int64_t size);
void glue_read(sqlite3_value* from, glue_value* to);

// Steps once, and stores a row if it has no more than `room` columns.
glue_outcome glue_step(sqlite3_stmt* statement, glue_value* row, int room);
void glue_read_row(sqlite3_stmt* statement, glue_value* row, int columns);
// Steps once and resets.
glue_outcome glue_run(sqlite3_stmt* statement);
void glue_restart(sqlite3_stmt* statement);

int glue_define(sqlite3* db, const char* name, int arity, int flags, int aggregates, int slides, uintptr_t function);
int glue_authorize(sqlite3* db, uintptr_t connection);
int glue_apply(sqlite3* db, void* changes, int size, int filters, uintptr_t connection);

#endif  // NODUS_SQLITE_GLUE_H_
