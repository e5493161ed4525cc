// Moves bytes into and out of strings, and does the bulk work on views that JavaScript is slow at.
#include <algorithm>
#include <cstring>

#include "isolate.h"

namespace nodus {
namespace {

using Span = std::string_view;

// Clamps an index argument to [0, limit]. Anything but a number is the limit.
size_t IndexOf(Local<Value> value, size_t limit) {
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
Bytes Target(const Args& args, int first) {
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

void ReturnSize(const Args& args, size_t size) {
  if (size <= INT32_MAX) return args.GetReturnValue().Set(static_cast<int32_t>(size));
  args.GetReturnValue().Set(static_cast<double>(size));
}

// Returns the string that `make` builds from that many units.
template <class Make>
void ReturnString(const Args& args, size_t units, Make make) {
  Local<String> text;
  if (units > static_cast<size_t>(String::kMaxLength) || !make(static_cast<int>(units)).ToLocal(&text)) {
    return ThrowStringTooLong(args.GetIsolate());
  }
  args.GetReturnValue().Set(text);
}

void ReturnLatin1(const Args& args, const uint8_t* data, size_t size) {
  ReturnString(args, size, [&](int length) {
    return String::NewFromOneByte(args.GetIsolate(), data, NewStringType::kNormal, length);
  });
}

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

NODUS_NATIVE(bytes, decodeUtf8) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  ReturnString(args, source.size, [&](int length) {
    return length == 0 ? String::Empty(args.GetIsolate())
                       : String::NewFromUtf8(args.GetIsolate(), source.Text().data(), NewStringType::kNormal, length);
  });
}

NODUS_NATIVE(bytes, decodeLatin1) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  ReturnLatin1(args, source.data, source.size);
}

// Returns undefined unless every byte is ASCII.
NODUS_NATIVE(bytes, decodeIfAscii) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  using Block = uint64_t __attribute__((vector_size(16), aligned(1), may_alias));
  size_t at = 0;
  for (; at + 4 * sizeof(Block) <= source.size; at += 4 * sizeof(Block)) {
    auto* blocks = reinterpret_cast<const Block*>(source.data + at);
    Block seen = blocks[0] | blocks[1] | blocks[2] | blocks[3];
    if ((seen[0] | seen[1]) & 0x8080808080808080) return;
  }
  uint8_t seen = 0;
  for (; at < source.size; at++) seen |= source.data[at];
  if (seen < 0x80) ReturnLatin1(args, source.data, source.size);
}

NODUS_NATIVE(bytes, decodeUtf16) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  ReturnString(args, source.size / 2, [&](int length) {
    auto* units = reinterpret_cast<const uint16_t*>(source.data);
    std::vector<uint16_t> aligned;
    if (length > 0 && reinterpret_cast<uintptr_t>(units) % 2 != 0) {
      aligned.resize(length);
      units = static_cast<uint16_t*>(memcpy(aligned.data(), source.data, aligned.size() * 2));
    }
    return String::NewFromTwoByte(args.GetIsolate(), units, NewStringType::kNormal, length);
  });
}

// Each encoder takes (view, start, length, string) and returns the number of bytes written.
NODUS_NATIVE(bytes, encodeUtf8) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsString());
  Bytes target = Target(args, 0);
  if (target.size == 0) return ReturnSize(args, 0);
  ReturnSize(args, args[3].As<String>()->WriteUtf8V2(args.GetIsolate(), target.data, target.size,
                                                     String::WriteFlags::kReplaceInvalidUtf8));
}

NODUS_NATIVE(bytes, encodeLatin1) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsString());
  Bytes target = Target(args, 0);
  auto text = args[3].As<String>();
  size_t size = std::min<size_t>(target.size, text->Length());
  if (size > 0) text->WriteOneByteV2(args.GetIsolate(), 0, size, reinterpret_cast<uint8_t*>(target.data));
  ReturnSize(args, size);
}

NODUS_NATIVE(bytes, encodeUtf16) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsString());
  Bytes target = Target(args, 0);
  auto text = args[3].As<String>();
  size_t units = std::min<size_t>(target.size / 2, text->Length());
  if (units == 0) return ReturnSize(args, 0);
  if (reinterpret_cast<uintptr_t>(target.data) % 2 == 0) {
    text->WriteV2(args.GetIsolate(), 0, units, reinterpret_cast<uint16_t*>(target.data));
  } else {
    std::vector<uint16_t> aligned(units);
    text->WriteV2(args.GetIsolate(), 0, units, aligned.data());
    memcpy(target.data, aligned.data(), units * 2);
  }
  ReturnSize(args, units * 2);
}

NODUS_NATIVE(bytes, utf8Length) {
  NODUS_REQUIRE(args[0]->IsString());
  ReturnSize(args, args[0].As<String>()->Utf8LengthV2(args.GetIsolate()));
}

NODUS_NATIVE(bytes, isLatin1) {
  NODUS_REQUIRE(args[0]->IsString());
  args.GetReturnValue().Set(args[0].As<String>()->ContainsOnlyOneByte());
}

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

// A view's own enumerable keys. JavaScript can list them only along with every index.
NODUS_NATIVE(bytes, namedKeys) {
  NODUS_REQUIRE(args[0]->IsObject());
  Local<Array> keys;
  if (args[0]
          .As<Object>()
          ->GetPropertyNames(args.GetIsolate()->GetCurrentContext(), KeyCollectionMode::kOwnOnly,
                             args[1]->IsTrue() ? ALL_PROPERTIES : ONLY_ENUMERABLE, IndexFilter::kSkipIndices)
          .ToLocal(&keys)) {
    args.GetReturnValue().Set(keys);
  }
}

// An ArrayBuffer whose memory is not cleared.
NODUS_NATIVE(bytes, allocate) {
  Local<ArrayBuffer> memory;
  size_t size = IndexOf(args[0], ArrayBuffer::kMaxByteLength);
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
