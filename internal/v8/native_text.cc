// Moves bytes into and out of strings.
#include <simdutf_c.h>

#include <cstring>

#include "text.h"
#include "views.h"

namespace nodus {
namespace {

// Returns the string that `make` builds from that many units.
template <class Make>
void ReturnString(const Args& args, size_t units, Make make) {
  Local<String> text;
  if (units > static_cast<size_t>(String::kMaxLength) || !make(static_cast<int>(units)).ToLocal(&text)) {
    return ThrowStringTooLong(args.GetIsolate());
  }
  args.GetReturnValue().Set(text);
}

void ReturnLatin1(const Args& args, const void* data, size_t size) {
  ReturnString(args, size, [&](int length) {
    return String::NewFromOneByte(args.GetIsolate(), static_cast<const uint8_t*>(data), NewStringType::kNormal, length);
  });
}

}  // namespace

// Each decoder takes (view, start, end).
NODUS_NATIVE(bytes, decodeUtf8) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  ReturnString(args, source.size, [&](int) { return ReadUtf8(args.GetIsolate(), source.Text()); });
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
  if (IsAscii(source.Text())) ReturnLatin1(args, source.data, source.size);
}

// A fourth argument of true asks for base64url. Returns undefined for long input, which V8 encodes without a copy.
NODUS_NATIVE(bytes, decodeShortBase64) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  char digits[2048];
  if (source.size > sizeof digits / 4 * 3) return;
  auto alphabet = args[3]->IsTrue() ? SIMDUTF_BASE64_URL : SIMDUTF_BASE64_DEFAULT;
  ReturnLatin1(args, digits, simdutf_binary_to_base64(source.Text().data(), source.size, digits, alphabet));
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
  ReturnSize(args, WriteUtf8(args.GetIsolate(), args[3].As<String>(), target.data, target.size));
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

// Returns undefined unless the text is well-formed and sure to fit. A fifth argument of true refuses base64url.
NODUS_NATIVE(bytes, encodeBase64) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView() && args[3]->IsString());
  Bytes target = Target(args, 0);
  String::ValueView text(args.GetIsolate(), args[3].As<String>());
  if (!text.is_one_byte()) return;
  Span digits = Latin1Of(text);
  if (simdutf_maximal_binary_length_from_base64(digits.data(), digits.size()) > target.size) return;
  auto alphabet = args[4]->IsTrue() ? SIMDUTF_BASE64_DEFAULT : SIMDUTF_BASE64_DEFAULT_OR_URL;
  simdutf_result result =
      simdutf_base64_to_binary(digits.data(), digits.size(), target.data, alphabet, SIMDUTF_LAST_CHUNK_LOOSE);
  if (result.error == SIMDUTF_ERROR_SUCCESS) ReturnSize(args, result.count);
}

NODUS_NATIVE(bytes, utf8Length) {
  NODUS_REQUIRE(args[0]->IsString());
  ReturnSize(args, args[0].As<String>()->Utf8LengthV2(args.GetIsolate()));
}

NODUS_NATIVE(bytes, isUtf8) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Source source(args, 0);
  args.GetReturnValue().Set(simdutf_validate_utf8(source.Text().data(), source.size));
}

NODUS_NATIVE(bytes, isAscii) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  args.GetReturnValue().Set(IsAscii(Source(args, 0).Text()));
}

NODUS_NATIVE(bytes, isLatin1) {
  NODUS_REQUIRE(args[0]->IsString());
  args.GetReturnValue().Set(args[0].As<String>()->ContainsOnlyOneByte());
}

}  // namespace nodus
