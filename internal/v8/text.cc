#include "text.h"

#include <simdutf_c.h>

#include <cstring>

namespace nodus {
namespace {

const char16_t* Utf16Of(const String::ValueView& text) { return reinterpret_cast<const char16_t*>(text.data16()); }

MaybeLocal<String> NewLatin1(Isolate* isolate, const void* data, size_t size) {
  return String::NewFromOneByte(isolate, static_cast<const uint8_t*>(data), NewStringType::kNormal, size);
}

// Empty for malformed bytes.
MaybeLocal<String> ReadValidUtf8(Isolate* isolate, std::string_view bytes) {
  uint16_t few[2048];
  std::unique_ptr<uint16_t[]> many;
  if (bytes.size() > std::size(few)) many.reset(new (std::nothrow) uint16_t[bytes.size()]);
  uint16_t* units = bytes.size() > std::size(few) ? many.get() : few;
  if (!units) return {};
  size_t length = simdutf_convert_utf8_to_latin1(bytes.data(), bytes.size(), reinterpret_cast<char*>(units));
  if (length > 0) return NewLatin1(isolate, units, length);
  length = simdutf_convert_utf8_to_utf16(bytes.data(), bytes.size(), reinterpret_cast<char16_t*>(units));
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
  if (text.is_one_byte()) {
    const char* latin1 = Latin1Of(text).data();
    bool fits = room >= 2 * length || room >= simdutf_utf8_length_from_latin1(latin1, length);
    return fits ? simdutf_convert_latin1_to_utf8(latin1, length, target) : 0;
  }
  bool fits = room >= 3 * length || room >= simdutf_utf8_length_from_utf16(Utf16Of(text), length);
  return fits ? simdutf_convert_utf16_to_utf8(Utf16Of(text), length, target) : 0;
}

}  // namespace

bool IsAscii(std::string_view bytes) { return simdutf_validate_ascii(bytes.data(), bytes.size()); }

MaybeLocal<String> ReadUtf8(Isolate* isolate, std::string_view bytes) {
  if (bytes.empty()) return String::Empty(isolate);
  if (IsAscii(bytes)) return NewLatin1(isolate, bytes.data(), bytes.size());
  Local<String> text;
  if (ReadValidUtf8(isolate, bytes).ToLocal(&text)) return text;
  return String::NewFromUtf8(isolate, bytes.data(), NewStringType::kNormal, bytes.size());
}

size_t WriteUtf8(Isolate* isolate, Local<String> text, char* target, size_t room) {
  size_t size = WriteWholeUtf8(String::ValueView(isolate, text), target, room);
  return size > 0 ? size : text->WriteUtf8V2(isolate, target, room, String::WriteFlags::kReplaceInvalidUtf8);
}

}  // namespace nodus
