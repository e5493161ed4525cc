// The engine as Go sees it: opaque isolates, and values as flat runs of cells.
// Unless it says otherwise, a function must be called on the isolate's own thread.
#ifndef NODUS_SHIM_H_
#define NODUS_SHIM_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nodus_isolate nodus_isolate;

// What a cell holds. Inline bytes follow their cell, padded to a multiple of 8.
enum {
  NODUS_UNDEFINED,
  NODUS_NULL,
  NODUS_BOOLEAN,  // bits is 0 or 1
  NODUS_NUMBER,   // bits is a double
  NODUS_BIGINT,   // bits is an int64, or a uint64 when type is 1
  NODUS_UTF8,     // a string: size inline bytes
  NODUS_LATIN1,   // a string: size inline bytes
  NODUS_ARRAY,    // size values follow
  NODUS_OBJECT,   // size pairs of key and value follow
  NODUS_HANDLE,   // any value, held in a slot; size is the slot's generation, type is 1 for a function
  // From JavaScript only.
  NODUS_VIEW,  // size bytes at the address in bits; slot is their pin, if any
  // To JavaScript only.
  NODUS_BYTES,         // size inline bytes, as the typed array that type names
  NODUS_OWNED_BYTES,   // like BYTES, at a malloc'd address that V8 takes over
  NODUS_OWNED_UTF8,    // like UTF8, at a malloc'd address that the shim frees
  NODUS_STATIC_BYTES,  // like BYTES, at an address that outlives the isolate
  NODUS_STATIC_ASCII,  // a string at an address that outlives the isolate
  NODUS_ERROR,         // an object follows, which the makeError hook turns into an Error
  // In the event queue only.
  NODUS_EVENT,    // a callee and size arguments follow; type holds event flags
  NODUS_RELEASE,  // frees a slot
};

// The element type of a view.
enum { NODUS_BUFFER, NODUS_UINT16, NODUS_INT32, NODUS_UINT32, NODUS_FLOAT64, NODUS_BIGINT64, NODUS_OTHER_VIEW };
// Added to that of a pinned view whose buffer JavaScript may yet shrink, which takes its pages away.
enum { NODUS_SHRINKABLE = 0x80 };

// How the shim reads one JavaScript value.
enum {
  NODUS_MODE_PLAIN,    // by value; views are borrowed
  NODUS_MODE_LATIN1,   // strings as one byte per character
  NODUS_MODE_HANDLE,   // by reference
  NODUS_MODE_PINNED,   // by value; views are pinned
  NODUS_MODE_SHALLOW,  // an array by value; of its elements, the objects by reference
  NODUS_MODE_COUNT,
};

// Event flags.
enum {
  NODUS_EVENT_LAST = 1,    // release the callee afterwards
  NODUS_EVENT_RESUME = 2,  // call it again if it throws
};

typedef enum { NODUS_RETURNED, NODUS_THREW, NODUS_TERMINATED } nodus_status;

typedef struct {
  uint8_t kind;
  uint8_t type;
  uint16_t kept;  // set by Go to own the slot; the shim frees the others when the call ends
  uint32_t slot;
  uint64_t size;
  uint64_t bits;
} nodus_cell;

// A growable run of cells in malloc'd memory.
typedef struct {
  char* data;
  size_t size;
  size_t capacity;
} nodus_buffer;

// The buffers through which Go and the shim exchange values.
typedef struct {
  nodus_buffer values;  // to JavaScript: results and arguments, used as a stack
  nodus_buffer events;  // to JavaScript: queued calls
  void* result;         // from JavaScript: the outcome of the last nodus_call
  void* woken;          // an atomic int32, set when V8 has written to the wake descriptor
} nodus_exchange;

// Sizes in bytes. Zero leaves the default.
typedef struct {
  size_t heap;  // counts ArrayBuffers too
  size_t old_generation;
  size_t young_generation;
  size_t code_range;
  size_t stack;
} nodus_limits;

typedef struct {
  void* owner;  // passed back to Go with each op
  const char* snapshot;
  size_t snapshot_size;  // 0 makes an isolate that ends in nodus_snapshot
  nodus_limits limits;
  uint64_t physical_memory;
  int wake_fd;  // an eventfd, written when nodus_pump has work
} nodus_isolate_options;

// Starts V8, once per process and from any thread. Removes the flags that V8 knows from argv.
void nodus_init(int* argc, char** argv, int threads);

nodus_isolate* nodus_isolate_new(const nodus_isolate_options* options);
void nodus_isolate_free(nodus_isolate* isolate);
nodus_exchange* nodus_isolate_exchange(nodus_isolate* isolate);

// Frees the isolate and returns its heap as a malloc'd snapshot.
nodus_buffer nodus_snapshot(nodus_isolate* isolate);

// Runs source as the body of function(native, hooks).
nodus_status nodus_bootstrap(nodus_isolate* isolate, const char* source, size_t size);

// Pops a callee, a receiver and argc arguments, starting at that offset of values, and makes the call.
// A string as callee names a hook. What it returned is read in mode; what it threw, as a handle.
nodus_status nodus_call(nodus_isolate* isolate, size_t offset, size_t argc, int mode);

// Runs the queued events in order, with ticks and microtasks after each.
nodus_status nodus_dispatch(nodus_isolate* isolate);

// Runs V8's own due tasks. Returns the milliseconds until the next, or -1.
double nodus_pump(nodus_isolate* isolate);
bool nodus_has_background_work(nodus_isolate* isolate);

void nodus_release(nodus_isolate* isolate, uint32_t slot, uint64_t generation);

// Stops JavaScript for good. Safe from any thread.
void nodus_terminate(nodus_isolate* isolate);
bool nodus_heap_exhausted(nodus_isolate* isolate);

// Writes the stack to standard error as soon as JavaScript can be interrupted. Safe from any thread.
void nodus_print_stack(nodus_isolate* isolate);

// Parcels hold cloned values. JavaScript knows one by an id, which collect ends and deliver gives.
// Sharing and dropping are safe from any thread.
uintptr_t nodus_parcel_collect(nodus_isolate* self, uint32_t id);
uint32_t nodus_parcel_deliver(nodus_isolate* self, uintptr_t parcel);
void nodus_parcel_share(uintptr_t parcel);
void nodus_parcel_drop(uintptr_t parcel);

#ifdef __cplusplus
}
#endif

#endif  // NODUS_SHIM_H_
