// Node-API: primitives other than strings, dates, and the tests and conversions of any value.
#include <cmath>

#include "env.h"
#include "numbers.h"

using namespace nodus;

#define DEFINE_CONSTANT(name, value)                   \
  napi_status name(napi_env env, napi_value* result) { \
    BEGIN(result);                                     \
    return Give(env, value, result);                   \
  }

DEFINE_CONSTANT(napi_get_undefined, Undefined(env->isolate))
DEFINE_CONSTANT(napi_get_null, Null(env->isolate))
DEFINE_CONSTANT(napi_get_global, env->Context()->Global())
DEFINE_CONSTANT(napi_create_object, Object::New(env->isolate))
DEFINE_CONSTANT(napi_create_array, Array::New(env->isolate))

#define DEFINE_MAKER(name, Type, make)                             \
  napi_status name(napi_env env, Type value, napi_value* result) { \
    BEGIN(result);                                                 \
    return Give(env, make(env->isolate, value), result);           \
  }

DEFINE_MAKER(napi_get_boolean, bool, Boolean::New)
DEFINE_MAKER(napi_create_double, double, Number::New)
DEFINE_MAKER(napi_create_int32, int32_t, Integer::New)
DEFINE_MAKER(napi_create_uint32, uint32_t, Integer::NewFromUnsigned)
DEFINE_MAKER(napi_create_int64, int64_t, Number::New)
DEFINE_MAKER(napi_create_bigint_int64, int64_t, BigInt::New)
DEFINE_MAKER(napi_create_bigint_uint64, uint64_t, BigInt::NewFromUnsigned)
DEFINE_MAKER(napi_create_array_with_length, size_t, Array::New)

#define DEFINE_TEST(name, test)                                    \
  napi_status name(napi_env env, napi_value value, bool* result) { \
    BEGIN(value, result);                                          \
    *result = FromApi(value)->test();                              \
    return env->Report(napi_ok);                                   \
  }

DEFINE_TEST(napi_is_array, IsArray)
DEFINE_TEST(napi_is_arraybuffer, IsArrayBuffer)
DEFINE_TEST(napi_is_buffer, IsArrayBufferView)
DEFINE_TEST(napi_is_dataview, IsDataView)
DEFINE_TEST(napi_is_date, IsDate)
DEFINE_TEST(napi_is_error, IsNativeError)
DEFINE_TEST(napi_is_promise, IsPromise)
DEFINE_TEST(napi_is_typedarray, IsTypedArray)
DEFINE_TEST(node_api_is_sharedarraybuffer, IsSharedArrayBuffer)

#define DEFINE_READER(name, Result, Type, status, read)              \
  napi_status name(napi_env env, napi_value value, Result* result) { \
    BEGIN(value, result);                                            \
    AS(Type, it, value, status);                                     \
    *result = read;                                                  \
    return env->Report(napi_ok);                                     \
  }

namespace {

// Wraps as JavaScript's bitwise operators do.
uint32_t ToUint32(double number) {
  if (std::abs(number) < 0x1p63) return static_cast<int64_t>(number);
  return std::isfinite(number) ? static_cast<int64_t>(std::fmod(number, 0x1p32)) : 0;
}

int64_t ToInt64(double number) {
  if (!std::isfinite(number)) return 0;
  if (std::abs(number) < 0x1p63) return static_cast<int64_t>(number);
  return number < 0 ? INT64_MIN : INT64_MAX;
}

napi_valuetype TypeOf(Local<Value> value) {
  if (value->IsString()) return napi_string;
  if (double number; ReadNumber(value, &number)) return napi_number;
  if (value->IsFunction()) return napi_function;
  if (value->IsExternal()) return napi_external;
  if (value->IsObject()) return napi_object;
  if (value->IsUndefined()) return napi_undefined;
  if (value->IsNull()) return napi_null;
  if (value->IsBoolean()) return napi_boolean;
  return value->IsSymbol() ? napi_symbol : napi_bigint;
}

}  // namespace

#define DEFINE_NUMBER_READER(name, Result, convert)                    \
  napi_status name(napi_env env, napi_value value, Result* result) {   \
    BEGIN(value, result);                                              \
    double number;                                                     \
    EXPECT(ReadNumber(FromApi(value), &number), napi_number_expected); \
    *result = convert(number);                                         \
    return env->Report(napi_ok);                                       \
  }

DEFINE_NUMBER_READER(napi_get_value_double, double, double)
DEFINE_NUMBER_READER(napi_get_value_int32, int32_t, ToUint32)
DEFINE_NUMBER_READER(napi_get_value_uint32, uint32_t, ToUint32)
DEFINE_NUMBER_READER(napi_get_value_int64, int64_t, ToInt64)
DEFINE_READER(napi_get_value_bool, bool, Boolean, napi_boolean_expected, it->Value())
DEFINE_READER(napi_get_date_value, double, Date, napi_date_expected, it->ValueOf())
DEFINE_READER(napi_get_array_length, uint32_t, Array, napi_array_expected, it->Length())

napi_status napi_typeof(napi_env env, napi_value value, napi_valuetype* result) {
  BEGIN(value, result);
  *result = TypeOf(FromApi(value));
  return env->Report(napi_ok);
}

napi_status napi_strict_equals(napi_env env, napi_value left, napi_value right, bool* result) {
  BEGIN_SCRIPT(left, right, result);
  return catcher.Give(Just(FromApi(left)->StrictEquals(FromApi(right))), result);
}

napi_status napi_coerce_to_bool(napi_env env, napi_value value, napi_value* result) {
  BEGIN_SCRIPT(value, result);
  return Give(env, FromApi(value)->ToBoolean(env->isolate), result);
}

#define DEFINE_COERCION(name, Type, status)                                     \
  napi_status name(napi_env env, napi_value value, napi_value* result) {        \
    BEGIN_SCRIPT(value, result);                                                \
    Local<Type> coerced;                                                        \
    EXPECT(FromApi(value)->To##Type(env->Context()).ToLocal(&coerced), status); \
    return Give(env, coerced, result);                                          \
  }

DEFINE_COERCION(napi_coerce_to_number, Number, napi_number_expected)
DEFINE_COERCION(napi_coerce_to_object, Object, napi_object_expected)
DEFINE_COERCION(napi_coerce_to_string, String, napi_string_expected)

napi_status napi_create_date(napi_env env, double time, napi_value* result) {
  BEGIN_SCRIPT(result);
  return catcher.Give(Date::New(env->Context(), time), result);
}

napi_status napi_create_symbol(napi_env env, napi_value description, napi_value* result) {
  BEGIN(result);
  if (!description) return Give(env, Symbol::New(env->isolate), result);
  AS(String, text, description, napi_string_expected);
  return Give(env, Symbol::New(env->isolate, text), result);
}

napi_status node_api_symbol_for(napi_env env, const char* description, size_t length, napi_value* result) {
  BEGIN(result);
  napi_value text;
  napi_status status = napi_create_string_utf8(env, description, length, &text);
  return status == napi_ok ? Give(env, Symbol::For(env->isolate, FromApi(text).As<String>()), result) : status;
}

napi_status napi_create_bigint_words(napi_env env, int sign, size_t count, const uint64_t* words, napi_value* result) {
  BEGIN_SCRIPT(words, result);
  EXPECT(count <= INT32_MAX, napi_invalid_arg);
  return catcher.Give(BigInt::NewFromWords(env->Context(), sign, count, words), result);
}

napi_status napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t* result, bool* lossless) {
  BEGIN(value, result, lossless);
  AS(BigInt, big, value, napi_bigint_expected);
  *result = big->Int64Value(lossless);
  return env->Report(napi_ok);
}

napi_status napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t* result, bool* lossless) {
  BEGIN(value, result, lossless);
  AS(BigInt, big, value, napi_bigint_expected);
  *result = big->Uint64Value(lossless);
  return env->Report(napi_ok);
}

napi_status napi_get_value_bigint_words(napi_env env, napi_value value, int* sign, size_t* count, uint64_t* words) {
  BEGIN(value, count);
  AS(BigInt, big, value, napi_bigint_expected);
  if (sign || words) {
    NEED(sign, words);
    int room = std::min<size_t>(*count, INT32_MAX);
    big->ToWordsArray(sign, &room, words);
  }
  *count = big->WordCount();
  return env->Report(napi_ok);
}
