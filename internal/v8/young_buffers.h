// Left alone, V8 lets 64 MB of short-lived buffers pile up between minor collections, so each new buffer lies in memory
// that is in no cache, or not yet mapped. This collects sooner, for as long as that is cheap and frees them.
#ifndef NODUS_YOUNG_BUFFERS_H_
#define NODUS_YOUNG_BUFFERS_H_

#include <chrono>

#include "isolate.h"

namespace nodus {

class YoungBuffers {
 public:
  // Takes the bytes that all buffers held before an allocation, and its size.
  void OnAllocation(nodus_isolate* self, size_t held, size_t size) {
    least_ = std::min(least_, held);
    if (held + size - least_ > budget_ && !due_) Request(self);
  }

  // Call this where JavaScript may run. The first collection has to wait for such a place.
  void AtSafePoint(nodus_isolate* self) {
    if (due_ && !prepared_) Prepare(self);
  }

 private:
  static constexpr size_t kLeastBudget = 2 << 20;

  void Prepare(nodus_isolate* self);
  void Request(nodus_isolate* self);
  void Collect(nodus_isolate* self);

  size_t budget_ = kLeastBudget;
  size_t least_ = SIZE_MAX;  // since the last collection that was asked for
  size_t least_before_ = SIZE_MAX;
  bool due_ = false;
  bool prepared_ = false;
  std::chrono::steady_clock::time_point last_end_;
};

}  // namespace nodus

#endif  // NODUS_YOUNG_BUFFERS_H_
