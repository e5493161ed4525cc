// Buffers for addons.
#ifndef NODUS_NAPI_MEMORY_H_
#define NODUS_NAPI_MEMORY_H_

#include "host.h"

namespace nodus {

// Each throws if it fails.
MaybeLocal<ArrayBuffer> NewArrayBuffer(Isolate* isolate, size_t size, BackingStoreInitializationMode mode);
MaybeLocal<Object> BufferOver(Isolate* isolate, MaybeLocal<ArrayBuffer> memory, size_t offset, size_t size);
MaybeLocal<Object> CopyToBuffer(Isolate* isolate, const void* data, size_t size);

// Lends an addon's memory to JavaScript. release runs once on the runtime's thread: when the memory is no longer
// used, when the runtime closes, or at once if the buffer cannot be made.
MaybeLocal<ArrayBuffer> LendMemory(Isolate* isolate, void* data, size_t size, std::function<void()> release);

}  // namespace nodus

#endif  // NODUS_NAPI_MEMORY_H_
