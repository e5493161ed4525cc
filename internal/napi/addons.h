// Addons as Go sees them. Unless it says otherwise, a function must be called on the runtime's own thread.
#ifndef NODUS_ADDONS_H_
#define NODUS_ADDONS_H_

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Readies an isolate for addons. The handle is passed back to Go, and the version is Node's.
void nodus_addons_attach(void* isolate, uintptr_t handle, int major, int minor, int patch);

// Runs cleanup hooks and finalizers. No job may be running.
void nodus_addons_close(void* isolate);

// Runs a job, on any thread, and then its completion.
void nodus_job_run(void* job);
void nodus_job_finish(void* job);

// Returns a C++ symbol's readable name in malloc'd memory, or null.
char* nodus_demangle(const char* symbol);

#ifdef __cplusplus
}
#endif

#endif  // NODUS_ADDONS_H_
