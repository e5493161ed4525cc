// Node-API: statuses, errors and exceptions.
#include "env.h"

using namespace nodus;

namespace {

// By status.
constexpr const char* kMessages[] = {
    nullptr,
    "Invalid argument",
    "An object was expected",
    "A string was expected",
    "A string or symbol was expected",
    "A function was expected",
    "A number was expected",
    "A boolean was expected",
    "An array was expected",
    "Unknown failure",
    "An exception is pending",
    "The async work item was cancelled",
    "napi_escape_handle already called on scope",
    "Invalid handle scope usage",
    "Invalid callback scope usage",
    "Thread-safe function queue is full",
    "Thread-safe function handle is closing",
    "A bigint was expected",
    "A date was expected",
    "An arraybuffer was expected",
    "A detachable arraybuffer was expected",
    "Main thread would deadlock",
    "External buffers are not allowed",
    "Cannot run JavaScript",
};
static_assert(std::size(kMessages) == napi_cannot_run_js + 1);

napi_status CreateError(napi_env env, ErrorType type, napi_value code, napi_value message, napi_value* result) {
  BEGIN(message, result);
  AS(String, text, message, napi_string_expected);
  EXPECT(!code || FromApi(code)->IsString(), napi_string_expected);
  Local<Object> error = type(text, {}).As<Object>();
  EXPECT(!code || error->CreateDataProperty(env->Context(), Key(env->isolate, "code"), FromApi(code)).FromMaybe(false),
         napi_generic_failure);
  return Give(env, error, result);
}

napi_status ThrowError(napi_env env, ErrorType type, const char* code, const char* message) {
  napi_value code_value = nullptr, text, error;
  napi_status status = napi_create_string_utf8(env, message, NAPI_AUTO_LENGTH, &text);
  if (status == napi_ok && code) status = napi_create_string_utf8(env, code, NAPI_AUTO_LENGTH, &code_value);
  if (status == napi_ok) status = CreateError(env, type, code_value, text, &error);
  return status == napi_ok ? napi_throw(env, error) : status;
}

}  // namespace

napi_status napi_get_last_error_info(napi_env env, const napi_extended_error_info** result) {
  BEGIN_BASIC(result);
  env->last_error.error_message = kMessages[env->last_error.error_code];
  *result = &env->last_error;
  return napi_ok;
}

napi_status napi_throw(napi_env env, napi_value error) {
  BEGIN_SCRIPT(error);
  env->exception.Reset(env->isolate, FromApi(error));
  return env->Report(napi_ok);
}

#define DEFINE_ERROR_TYPE(create, throw_new, Type)                                            \
  napi_status create(napi_env env, napi_value code, napi_value message, napi_value* result) { \
    return CreateError(env, Exception::Type, code, message, result);                          \
  }                                                                                           \
  napi_status throw_new(napi_env env, const char* code, const char* message) {                \
    return ThrowError(env, Exception::Type, code, message);                                   \
  }

DEFINE_ERROR_TYPE(napi_create_error, napi_throw_error, Error)
DEFINE_ERROR_TYPE(napi_create_type_error, napi_throw_type_error, TypeError)
DEFINE_ERROR_TYPE(napi_create_range_error, napi_throw_range_error, RangeError)
DEFINE_ERROR_TYPE(node_api_create_syntax_error, node_api_throw_syntax_error, SyntaxError)

napi_status napi_is_exception_pending(napi_env env, bool* result) {
  BEGIN(result);
  *result = !env->exception.IsEmpty();
  return env->Report(napi_ok);
}

napi_status napi_get_and_clear_last_exception(napi_env env, napi_value* result) {
  BEGIN(result);
  if (env->exception.IsEmpty()) return napi_get_undefined(env, result);
  Local<Value> error = env->exception.Get(env->isolate);
  env->exception.Reset();
  return Give(env, error, result);
}

napi_status napi_fatal_exception(napi_env env, napi_value error) {
  BEGIN_SCRIPT(error);
  env->host->ReportUncaught(FromApi(error));
  return env->Report(napi_ok);
}
