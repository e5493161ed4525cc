// Strings to and from UTF-8. V8 converts a character at a time, so well-formed text goes to simdutf.
#ifndef NODUS_TEXT_H_
#define NODUS_TEXT_H_

#include "isolate.h"

namespace nodus {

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
