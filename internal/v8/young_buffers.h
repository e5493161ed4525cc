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
    if (held + size - least_ > budget_ && !requested_) Request(self);
  }

 private:
  static constexpr size_t kLeastBudget = 2 << 20;

  void Request(nodus_isolate* self);
  void Collect(nodus_isolate* self);

  size_t budget_ = kLeastBudget;
  size_t least_ = SIZE_MAX;  // since the last collection that was asked for
  size_t least_before_ = SIZE_MAX;
  bool requested_ = false;
  std::chrono::steady_clock::time_point last_end_;
};

}  // namespace nodus

#endif  // NODUS_YOUNG_BUFFERS_H_
