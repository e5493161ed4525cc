// Strings to and from UTF-8. V8 converts a character at a time, so all but short text goes to simdutf.
#ifndef NODUS_TEXT_H_
#define NODUS_TEXT_H_

#include <simdutf_c.h>

#include "isolate.h"

namespace nodus {

#define NODUS_SIMDUTF_FUNCTIONS(V)     \
  V(base64_to_binary)                  \
  V(binary_to_base64)                  \
  V(convert_latin1_to_utf8)            \
  V(convert_utf16_to_utf8)             \
  V(convert_utf8_to_latin1)            \
  V(convert_utf8_to_utf16)             \
  V(maximal_binary_length_from_base64) \
  V(utf8_length_from_latin1)           \
  V(utf8_length_from_utf16)

struct Simdutf {
  // Loads the library on first use. Null if it cannot be, as in a process that is out of descriptors.
  static const Simdutf* Get();

#define NODUS_DECLARE(name) decltype(&simdutf_##name) name;
  NODUS_SIMDUTF_FUNCTIONS(NODUS_DECLARE)
#undef NODUS_DECLARE
};

inline std::string_view Latin1Of(const String::ValueView& text) {
  return {reinterpret_cast<const char*>(text.data8()), text.length()};
}

bool IsAscii(std::string_view bytes);

// Malformed bytes become U+FFFD. There may be at most String::kMaxLength.
MaybeLocal<String> ReadUtf8(Isolate* isolate, std::string_view bytes);

// Writes the whole characters that fit, with U+FFFD for a lone surrogate, and returns their size.
size_t WriteUtf8(Isolate* isolate, Local<String> text, char* target, size_t room);

}  // namespace nodus

#endif  // NODUS_TEXT_H_
