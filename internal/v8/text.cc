#include "text.h"

#include <dlfcn.h>

#include <cstring>
#include <optional>

namespace nodus {
namespace {

// Up to this many units, V8's own conversion is as quick.
constexpr size_t kShortText = 8;

std::optional<Simdutf> LoadSimdutf() {
  void* library = dlopen("libsimdutf.so.33", RTLD_LAZY | RTLD_LOCAL);
  if (!library) return {};
  Simdutf found;
#define NODUS_FIND(name) found.name = reinterpret_cast<decltype(found.name)>(dlsym(library, "simdutf_" #name));
  NODUS_SIMDUTF_FUNCTIONS(NODUS_FIND)
#undef NODUS_FIND
  return found;
}

const Simdutf* SimdutfFor(size_t units) { return units > kShortText ? Simdutf::Get() : nullptr; }

const char16_t* Utf16Of(const String::ValueView& text) { return reinterpret_cast<const char16_t*>(text.data16()); }

MaybeLocal<String> NewLatin1(Isolate* isolate, const void* data, size_t size) {
  return String::NewFromOneByte(isolate, static_cast<const uint8_t*>(data), NewStringType::kNormal, size);
}

// Empty for malformed bytes.
MaybeLocal<String> ReadValidUtf8(Isolate* isolate, const Simdutf& simdutf, std::string_view bytes) {
  uint16_t few[2048];
  std::unique_ptr<uint16_t[]> many;
  if (bytes.size() > std::size(few)) many.reset(new (std::nothrow) uint16_t[bytes.size()]);
  uint16_t* units = bytes.size() > std::size(few) ? many.get() : few;
  if (!units) return {};
  size_t length = simdutf.convert_utf8_to_latin1(bytes.data(), bytes.size(), reinterpret_cast<char*>(units));
  if (length > 0) return NewLatin1(isolate, units, length);
  length = simdutf.convert_utf8_to_utf16(bytes.data(), bytes.size(), reinterpret_cast<char16_t*>(units));
  if (length == 0) return {};
  return String::NewFromTwoByte(isolate, units, NewStringType::kNormal, length);
}

// Returns 0 unless the text is well-formed and fits.
size_t WriteWholeUtf8(const String::ValueView& text, char* target, size_t room) {
  size_t length = text.length();
  if (length > room) return 0;
  if (text.is_one_byte() && IsAscii(Latin1Of(text))) {
    memcpy(target, text.data8(), length);
    return length;
  }
  const Simdutf* simdutf = SimdutfFor(length);
  if (!simdutf) return 0;
  if (text.is_one_byte()) {
    const char* latin1 = Latin1Of(text).data();
    bool fits = room >= 2 * length || room >= simdutf->utf8_length_from_latin1(latin1, length);
    return fits ? simdutf->convert_latin1_to_utf8(latin1, length, target) : 0;
  }
  bool fits = room >= 3 * length || room >= simdutf->utf8_length_from_utf16(Utf16Of(text), length);
  return fits ? simdutf->convert_utf16_to_utf8(Utf16Of(text), length, target) : 0;
}

}  // namespace

const Simdutf* Simdutf::Get() {
  static const std::optional<Simdutf> library = LoadSimdutf();
  return library ? &*library : nullptr;
}

// Not simdutf's, so that a program whose text is all ASCII never loads it.
bool IsAscii(std::string_view bytes) {
  constexpr uint64_t kTopBits = 0x8080808080808080;
  auto word = [&](size_t at) {
    uint64_t value;
    memcpy(&value, bytes.data() + at, sizeof value);
    return value;
  };
  uint64_t seen = 0;
  if (bytes.size() < 8) {
    for (char byte : bytes) seen |= byte;
    return !(seen & kTopBits);
  }
  size_t at = 0;
  for (; at + 128 <= bytes.size() && !(seen & kTopBits); at += 128) {
#pragma GCC unroll 16
    for (size_t i = 0; i < 128; i += 8) seen |= word(at + i);
  }
  for (; at + 8 < bytes.size() && !(seen & kTopBits); at += 8) seen |= word(at);
  return !((seen | word(bytes.size() - 8)) & kTopBits);
}

MaybeLocal<String> ReadUtf8(Isolate* isolate, std::string_view bytes) {
  if (bytes.empty()) return String::Empty(isolate);
  if (IsAscii(bytes)) return NewLatin1(isolate, bytes.data(), bytes.size());
  Local<String> text;
  const Simdutf* simdutf = SimdutfFor(bytes.size());
  if (simdutf && ReadValidUtf8(isolate, *simdutf, bytes).ToLocal(&text)) return text;
  return String::NewFromUtf8(isolate, bytes.data(), NewStringType::kNormal, bytes.size());
}

size_t WriteUtf8(Isolate* isolate, Local<String> text, char* target, size_t room) {
  size_t size = WriteWholeUtf8(String::ValueView(isolate, text), target, room);
  return size > 0 ? size : text->WriteUtf8V2(isolate, target, room, String::WriteFlags::kReplaceInvalidUtf8);
}

}  // namespace nodus
