// The bulk work on views that JavaScript is slow at.
#include <cstring>

#include "allocator.h"
#include "views.h"

namespace nodus {
namespace {

// memchr is far quicker than memmem for as long as the first byte is rare, and memmem is linear whatever comes.
const void* Find(Span text, Span needle) {
  for (size_t at = 0, misses = 0; !needle.empty() && misses < 4 + at / (64 + needle.size()); at++, misses++) {
    at = text.find(needle[0], at);
    if (at == Span::npos) return nullptr;
    if (text.substr(at).starts_with(needle)) return text.data() + at;
  }
  return memmem(text.data(), text.size(), needle.data(), needle.size());
}

}  // namespace

NODUS_NATIVE(bytes, compare) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsArrayBufferView());
  int order = Source(args, 0).Text().compare(Source(args, 3).Text());
  args.GetReturnValue().Set((order > 0) - (order < 0));
}

// copy(source, start, end, target, start)
NODUS_NATIVE(bytes, copy) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsArrayBufferView());
  Bytes target = Target(args, 3);
  Source source(args, 0);
  size_t size = std::min(source.size, target.size);
  if (size > 0) memmove(target.data, source.data, size);
  ReturnSize(args, size);
}

// find(view, start, end, needle) returns the first match's distance from start, or -1. The needle may be a byte.
NODUS_NATIVE(bytes, find) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && (args[3]->IsArrayBufferView() || args[3]->IsInt32()));
  Source source(args, 0);
  const void* found = nullptr;
  if (source.size > 0 && args[3]->IsInt32()) {
    found = memchr(source.data, args[3].As<Int32>()->Value(), source.size);
  } else if (source.size > 0) {
    Source needle(args, 3);
    found = Find(source.Text(), needle.Text());
  }
  if (found == nullptr) return args.GetReturnValue().Set(-1);
  ReturnSize(args, static_cast<const uint8_t*>(found) - source.data);
}

// An ArrayBuffer whose memory is not cleared.
NODUS_NATIVE(bytes, allocate) {
  Local<ArrayBuffer> memory;
  size_t size = IndexOf(args[0], ArrayBuffer::kMaxByteLength);
  nodus_isolate::From(args.GetIsolate())->allocator->AtSafePoint();
  if (!ArrayBuffer::MaybeNew(args.GetIsolate(), size, BackingStoreInitializationMode::kUninitialized)
           .ToLocal(&memory)) {
    return Throw(args.GetIsolate(), Exception::RangeError, "ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory");
  }
  args.GetReturnValue().Set(memory);
}

NODUS_NATIVE(bytes, forbidDetach) {
  NODUS_REQUIRE(args[0]->IsArrayBuffer());
  args[0].As<ArrayBuffer>()->SetDetachKey(Symbol::New(args.GetIsolate()));
}

NODUS_NATIVE(bytes, lowAddressBits) {
  NODUS_REQUIRE(args[0]->IsArrayBuffer());
  ReturnSize(args, reinterpret_cast<uintptr_t>(args[0].As<ArrayBuffer>()->Data()) & INT32_MAX);
}

}  // namespace nodus
