// Node-API: strings.
#include <algorithm>

#include "env.h"

using namespace nodus;

namespace {

struct Latin1 {
  using Unit = char;
  using Resource = String::ExternalOneByteStringResource;
  static MaybeLocal<String> New(Isolate* isolate, const char* text, NewStringType type, int length) {
    return String::NewFromOneByte(isolate, reinterpret_cast<const uint8_t*>(text), type, length);
  }
  static MaybeLocal<String> NewExternal(Isolate* isolate, Resource* text) {
    return String::NewExternalOneByte(isolate, text);
  }
  static size_t Length(Isolate*, Local<String> text) { return text->Length(); }
  static size_t Write(Isolate* isolate, Local<String> text, char* out, size_t room) {
    size_t length = std::min<size_t>(room, text->Length());
    text->WriteOneByteV2(isolate, 0, length, reinterpret_cast<uint8_t*>(out));
    return length;
  }
};

struct Utf8 {
  using Unit = char;
  static MaybeLocal<String> New(Isolate* isolate, const char* text, NewStringType type, int length) {
    return String::NewFromUtf8(isolate, text, type, length);
  }
  static size_t Length(Isolate* isolate, Local<String> text) { return text->Utf8LengthV2(isolate); }
  static size_t Write(Isolate* isolate, Local<String> text, char* out, size_t room) {
    return text->WriteUtf8V2(isolate, out, room, String::WriteFlags::kReplaceInvalidUtf8);
  }
};

struct Utf16 {
  using Unit = char16_t;
  using Resource = String::ExternalStringResource;
  static MaybeLocal<String> New(Isolate* isolate, const char16_t* text, NewStringType type, int length) {
    return String::NewFromTwoByte(isolate, reinterpret_cast<const uint16_t*>(text), type, length);
  }
  static MaybeLocal<String> NewExternal(Isolate* isolate, Resource* text) {
    return String::NewExternalTwoByte(isolate, text);
  }
  static size_t Length(Isolate*, Local<String> text) { return text->Length(); }
  static size_t Write(Isolate* isolate, Local<String> text, char16_t* out, size_t room) {
    size_t length = std::min<size_t>(room, text->Length());
    text->WriteV2(isolate, 0, length, reinterpret_cast<uint16_t*>(out));
    return length;
  }
};

// Replaces NAPI_AUTO_LENGTH. Returns false for text that is missing or too long.
template <class Unit>
bool Measure(const Unit* text, size_t* length) {
  if (!text) return *length == 0;
  if (*length == NAPI_AUTO_LENGTH) *length = std::char_traits<Unit>::length(text);
  return *length <= INT32_MAX;
}

template <class Encoding>
napi_status Create(napi_env env, const typename Encoding::Unit* text, size_t length, NewStringType type,
                   napi_value* result) {
  BEGIN(result);
  EXPECT(Measure(text, &length), napi_invalid_arg);
  Local<String> string;
  EXPECT(Encoding::New(env->isolate, text, type, length).ToLocal(&string), napi_generic_failure);
  return Give(env, string, result);
}

// V8 deletes it during a collection, or with the isolate, after the env has closed.
template <class Encoding>
class ExternalText final : public Encoding::Resource, Tracked {
 public:
  using Data = decltype(std::declval<typename Encoding::Resource>().data());

  ExternalText(napi_env env, Finalizer finalizer, size_t length) : env_(env), finalizer_(finalizer), length_(length) {
    Join(&env->plain);
  }

  ~ExternalText() override {
    if (finalizer_.callback) finalizer_.callback(env_, finalizer_.data, finalizer_.hint);
  }

  Data data() const override { return static_cast<Data>(finalizer_.data); }
  size_t length() const override { return length_; }

 private:
  void End() override {
    env_ = nullptr;
    Leave();
  }

  napi_env env_;
  Finalizer finalizer_;
  size_t length_;
};

template <class Encoding>
napi_status CreateExternal(napi_env env, typename Encoding::Unit* text, size_t length, Finalizer finalizer,
                           napi_value* result, bool* copied) {
  BEGIN(result);
  EXPECT(Measure(text, &length), napi_invalid_arg);
  EXPECT(length <= String::kMaxLength, napi_generic_failure);
  if (copied) *copied = false;
  if (!text) return Give(env, String::Empty(env->isolate), result);
  auto* resource = new ExternalText<Encoding>(env, finalizer, length);
  return Give(env, Encoding::NewExternal(env->isolate, resource).ToLocalChecked(), result);
}

template <class Encoding>
napi_status Read(napi_env env, napi_value value, typename Encoding::Unit* out, size_t room, size_t* result) {
  BEGIN(value);
  AS(String, text, value, napi_string_expected);
  size_t length = 0;
  if (!out) {
    NEED(result);
    length = Encoding::Length(env->isolate, text);
  } else if (room > 0) {
    length = Encoding::Write(env->isolate, text, out, room - 1);
    out[length] = 0;
  }
  if (result) *result = length;
  return env->Report(napi_ok);
}

}  // namespace

MaybeLocal<String> nodus::NewName(napi_env env, const char* text, size_t length) {
  if (!Measure(text, &length)) return {};
  return Utf8::New(env->isolate, text, NewStringType::kInternalized, length);
}

#define DEFINE_ENCODING(suffix, Encoding)                                                                      \
  napi_status napi_create_string_##suffix(napi_env env, const Encoding::Unit* text, size_t length,             \
                                          napi_value* result) {                                                \
    return Create<Encoding>(env, text, length, NewStringType::kNormal, result);                                \
  }                                                                                                            \
  napi_status node_api_create_property_key_##suffix(napi_env env, const Encoding::Unit* text, size_t length,   \
                                                    napi_value* result) {                                      \
    return Create<Encoding>(env, text, length, NewStringType::kInternalized, result);                          \
  }                                                                                                            \
  napi_status napi_get_value_string_##suffix(napi_env env, napi_value value, Encoding::Unit* out, size_t room, \
                                             size_t* result) {                                                 \
    return Read<Encoding>(env, value, out, room, result);                                                      \
  }

DEFINE_ENCODING(latin1, Latin1)
DEFINE_ENCODING(utf8, Utf8)
DEFINE_ENCODING(utf16, Utf16)

napi_status node_api_create_external_string_latin1(napi_env env, char* text, size_t length, napi_finalize finalize,
                                                   void* hint, napi_value* result, bool* copied) {
  return CreateExternal<Latin1>(env, text, length, {finalize, text, hint}, result, copied);
}

napi_status node_api_create_external_string_utf16(napi_env env, char16_t* text, size_t length, napi_finalize finalize,
                                                  void* hint, napi_value* result, bool* copied) {
  return CreateExternal<Utf16>(env, text, length, {finalize, text, hint}, result, copied);
}
