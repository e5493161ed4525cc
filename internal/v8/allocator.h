// The limit on an isolate's memory: its heap and, when the embedder set one, its ArrayBuffers too.
#ifndef NODUS_ALLOCATOR_H_
#define NODUS_ALLOCATOR_H_

#include "isolate.h"
#include "young_buffers.h"

namespace nodus {

// What a full heap is granted. One large allocation aborts the process if the grant is small, so it is gigabytes.
constexpr size_t kHeapReprieve = size_t{4} << 30;

// Buffers may outlive their isolate, on another thread, so each holds a share of this.
class Allocator final : public ArrayBuffer::Allocator, public std::enable_shared_from_this<Allocator> {
 public:
  // A limit of 0 is none.
  explicit Allocator(size_t limit) : limit_(limit) {}

  // Ends the isolate when it passes a limit.
  void Watch(nodus_isolate* self);
  void StopWatching() { self_ = nullptr; }

  // Ends the isolate if it was refused a buffer that garbage collection did not then make room for.
  void Enforce();

  void AtSafePoint() { young_.AtSafePoint(self_); }

  size_t BufferBytes() const { return buffer_bytes_; }

  // Takes over memory from malloc.
  std::unique_ptr<BackingStore> Adopt(void* data, size_t size);

  void* Allocate(size_t size) override { return Reserve(size) ? Keep(calloc(size, 1), size) : nullptr; }
  void* AllocateUninitialized(size_t size) override { return Reserve(size) ? Keep(malloc(size), size) : nullptr; }
  void Free(void* data, size_t size) override;

 private:
  bool Fits(size_t size) const { return limit_ == 0 || heap_bytes_ + buffer_bytes_ + size <= limit_; }
  bool Reserve(size_t size);
  void* Keep(void* data, size_t size);

  const size_t limit_;
  nodus_isolate* self_ = nullptr;
  std::atomic<size_t> buffer_bytes_ = 0;
  size_t heap_bytes_ = 0;  // after the last full collection
  bool refused_ = false;
  YoungBuffers young_;
};

}  // namespace nodus

#endif  // NODUS_ALLOCATOR_H_
