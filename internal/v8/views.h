// The arguments of natives that work on a range of a view.
#ifndef NODUS_VIEWS_H_
#define NODUS_VIEWS_H_

#include <algorithm>

#include "isolate.h"

namespace nodus {

using Span = std::string_view;

// Clamps an index argument to [0, limit]. Anything but a number is the limit.
inline size_t IndexOf(Local<Value> value, size_t limit) {
  // Nearly every index is a small integer, which V8's header can read without a call into the library.
  internal::Address raw = internal::ValueHelper::ValueAsAddress(*value);
  if (!internal::Internals::HasHeapObjectTag(raw)) {
    return std::min<size_t>(std::max(internal::Internals::SmiValue(raw), 0), limit);
  }
  if (!value->IsNumber()) return limit;
  double index = value.As<Number>()->Value();
  if (!(index > 0)) return 0;
  return index < static_cast<double>(limit) ? static_cast<size_t>(index) : limit;
}

// The arguments (view, start, end), for reading. A small view that lives on V8's heap is copied here,
// as asking for its buffer would move it off the heap.
class Source {
 public:
  Source(const Args& args, int first) {
    MemorySpan<uint8_t> all = args[first].As<ArrayBufferView>()->GetContents(copy_);
    size_t end = IndexOf(args[first + 2], all.size());
    size_t start = IndexOf(args[first + 1], end);
    data = all.data() + start;
    size = end - start;
  }
  Span Text() const { return {reinterpret_cast<const char*>(data), size}; }

  const uint8_t* data;
  size_t size;

 private:
  uint8_t copy_[64];
};

// The arguments (view, start, length), for writing.
inline Bytes Target(const Args& args, int first) {
  auto view = args[first].As<ArrayBufferView>();
  Bytes all;
  if (view->HasBuffer()) {
    MemorySpan<uint8_t> contents = view->GetContents({});
    all = {reinterpret_cast<char*>(contents.data()), contents.size()};
  } else {
    all = BytesOf(view);
  }
  size_t start = IndexOf(args[first + 1], all.size);
  return {all.data + start, IndexOf(args[first + 2], all.size - start)};
}

inline void ReturnSize(const Args& args, size_t size) {
  if (size <= INT32_MAX) return args.GetReturnValue().Set(static_cast<int32_t>(size));
  args.GetReturnValue().Set(static_cast<double>(size));
}

}  // namespace nodus

#endif  // NODUS_VIEWS_H_
