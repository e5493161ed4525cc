// A buffer that outlives two minor collections is freed only by a major one, and V8 starts none for less than 64 MB
// of buffers. A busy server with a small heap would climb by that much, again and again. This asks for one sooner.
#include <algorithm>
#include <chrono>
#include <utility>

#include "allocator.h"
#include "platform.h"

namespace nodus {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kWindow = std::chrono::seconds(1);
constexpr size_t kLeastGrowth = 2 << 20;

class Collection final : public Task {
  void Run() override { Isolate::GetCurrent()->MemoryPressureNotification(MemoryPressureLevel::kModerate); }
};

// The least that buffers hold during a window leaves out those that die young.
struct BufferWatch : NativeState {
  // Returns whether a major collection is due.
  bool OnMinorCollection(Isolate* isolate, size_t buffer_bytes) {
    least = std::min(least, buffer_bytes);
    if (Clock::now() < window_end) return false;
    size_t held = std::exchange(least, SIZE_MAX);
    window_end = Clock::now() + kWindow;
    baseline = std::min(baseline, held);
    // A collection costs time in proportion to the heap, so a large one waits longer.
    HeapStatistics heap;
    isolate->GetHeapStatistics(&heap);
    return held - baseline > std::max(kLeastGrowth, heap.used_heap_size() / 2);
  }

  Clock::time_point window_end;
  size_t least = SIZE_MAX;
  size_t baseline = SIZE_MAX;  // the least since the last major collection
};

void OnCollection(Isolate* isolate, GCType type, GCCallbackFlags, void*) {
  nodus_isolate* self = nodus_isolate::From(isolate);
  auto* watch = &self->State<BufferWatch>();
  if (type == kGCTypeMarkSweepCompact) {
    watch->baseline = watch->least = SIZE_MAX;
    watch->window_end = Clock::now() + kWindow;
  } else if (watch->OnMinorCollection(isolate, self->allocator->BufferBytes())) {
    self->tasks->PostTask(std::make_unique<Collection>());
  }
}

const IsolateSetup setup([](nodus_isolate* self) {
  if (self->creator) return;
  auto types = static_cast<GCType>(kGCTypeScavenge | kGCTypeMarkSweepCompact);
  self->v8->AddGCEpilogueCallback(OnCollection, nullptr, types);
});

}  // namespace
}  // namespace nodus
