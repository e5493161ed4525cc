#include "allocator.h"

namespace nodus {
namespace {

void Exhaust(nodus_isolate* self) {
  self->heap_exhausted = true;
  nodus_terminate(self);
}

size_t OnNearHeapLimit(void* data, size_t limit, size_t) {
  Exhaust(static_cast<nodus_isolate*>(data));
  return limit + kHeapReprieve;
}

}  // namespace

void Allocator::Watch(nodus_isolate* self) {
  self_ = self;
  self->v8->AddNearHeapLimitCallback(OnNearHeapLimit, self);
  if (limit_ == 0) return;
  auto measure = [](Isolate* isolate, GCType, GCCallbackFlags, void* data) {
    auto* allocator = static_cast<Allocator*>(data);
    HeapStatistics heap;
    isolate->GetHeapStatistics(&heap);
    allocator->heap_bytes_ = heap.used_heap_size();
  };
  self->v8->AddGCEpilogueCallback(measure, this, kGCTypeMarkSweepCompact);
}

// V8 collects garbage and asks again after a refusal, so only the last answer counts.
bool Allocator::Reserve(size_t size) {
  if (limit_ == 0 || !self_) return true;
  // V8 aborts when it is refused the few bytes of a typed array that it moves off its heap.
  constexpr size_t kAlwaysGranted = 64;
  if (size <= kAlwaysGranted) return true;
  refused_ = !Fits(size);
  if (refused_)
    self_->v8->RequestInterrupt([](Isolate*, void* data) { static_cast<Allocator*>(data)->Enforce(); }, this);
  return !refused_;
}

void Allocator::Enforce() {
  if (refused_ && self_) Exhaust(self_);
}

void* Allocator::Keep(void* data, size_t size) {
  if (!data) return nullptr;
  size_t held = buffer_bytes_.fetch_add(size);
  if (self_) young_.OnAllocation(self_, held, size);
  return data;
}

void Allocator::Free(void* data, size_t size) {
  buffer_bytes_ -= size;
  free(data);
}

std::unique_ptr<BackingStore> Allocator::Adopt(void* data, size_t size) {
  if (!Fits(size)) self_->v8->LowMemoryNotification();
  if (!Fits(size)) Exhaust(self_);
  auto release = [](void* data, size_t size, void* share) {
    std::unique_ptr<std::shared_ptr<Allocator>> allocator(static_cast<std::shared_ptr<Allocator>*>(share));
    (*allocator)->Free(data, size);
  };
  return ArrayBuffer::NewBackingStore(Keep(data, size), size, release, new std::shared_ptr(shared_from_this()));
}

}  // namespace nodus
