// What cgo cannot call, or would call too often: variadic functions, callbacks, and each value of a statement.
#ifndef NODUS_SQLITE_GLUE_H_
#define NODUS_SQLITE_GLUE_H_

#define SQLITE_ENABLE_SESSION
#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

// In a list, a value is a byte for its type, eight for its number or its size, and then any text or blob.
enum { GLUE_HEAD_SIZE = 9 };

typedef struct {
  uint8_t* data;
  size_t size;
  size_t capacity;
} glue_list;

// What an execution does after binding. statement.go has the same list.
enum { GLUE_START, GLUE_NEXT, GLUE_FIRST, GLUE_ALL, GLUE_RUN };

typedef struct {
  int status;
  int compilations;
  glue_list rows;
} glue_outcome;

// What a callback is for. callbacks.go has the same list.
enum { GLUE_SCALAR, GLUE_STEP, GLUE_INVERSE, GLUE_VALUE, GLUE_FINAL };

void glue_initialize(void);
int glue_switch(sqlite3* db, int option, int on);
int glue_drop_icu(sqlite3* db);

// Fills the spare list, and returns it as the outcome's rows.
glue_outcome glue_execute(sqlite3_stmt* statement, int mode, uint8_t* parameters, size_t size, uint8_t* spare,
                          size_t capacity);
void glue_return_bytes(sqlite3_context* call, int kind, uint8_t* bytes, size_t size);

int glue_define(sqlite3* db, const char* name, int arity, int flags, int aggregates, int slides, uintptr_t function);
int glue_authorize(sqlite3* db, uintptr_t connection);
int glue_apply(sqlite3* db, void* changes, int size, int filters, uintptr_t connection);

#endif  // NODUS_SQLITE_GLUE_H_
