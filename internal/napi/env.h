// The napi_env of one addon in one runtime, and the checks that every Node-API function begins with.
#ifndef NODUS_NAPI_ENV_H_
#define NODUS_NAPI_ENV_H_

// Declares every function, and with the plain types of env and finalizer.
#define NAPI_EXPERIMENTAL
#define NODE_API_EXPERIMENTAL_NO_WARNING
#define NODE_API_EXPERIMENTAL_BASIC_ENV_OPT_OUT
#include <node_api.h>

#include <bit>
#include <string>

#include "host.h"

namespace nodus {

constexpr int kNodeApiVersion = 10;

// A member of a ring, which is something that an env ends when it closes.
class Tracked {
 public:
  Tracked() = default;
  Tracked(const Tracked&) = delete;
  virtual ~Tracked() { Leave(); }

  // Must leave the ring.
  virtual void End() {}

  void Join(Tracked* ring) {
    Leave();
    previous_ = ring;
    next_ = ring->next_;
    next_->previous_ = ring->next_ = this;
  }

  void Leave() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

  // For the head of a ring. The newest comes first.
  bool IsEmpty() const { return next_ == this; }
  void EndAll() {
    while (!IsEmpty()) next_->End();
  }

 private:
  Tracked* previous_ = this;
  Tracked* next_ = this;
};

struct Finalizer {
  napi_finalize callback = nullptr;
  void* data = nullptr;
  void* hint = nullptr;
};

}  // namespace nodus

struct napi_env__ {
  napi_env__(nodus::Host* host, int version, std::string file_url);

  v8::Local<v8::Context> Context() const { return host->runtime->Context(); }

  napi_status Report(napi_status status) { return last_error.error_code = status; }

  // Runs an addon's code from the loop. An exception that it leaves is an uncaught one.
  void CallFromLoop(const std::function<void()>& callback);
  void Finalize(nodus::Finalizer finalizer);

  // Ends something that was collected, once JavaScript may run.
  void EndSoon(nodus::Tracked* collected);

  nodus::Host* const host;
  v8::Isolate* const isolate;
  const int version;
  const std::string file_url;

  napi_extended_error_info last_error = {};
  v8::Global<v8::Value> exception;
  nodus::Finalizer instance_data;
  int open_handle_scopes = 0;
  int open_callback_scopes = 0;
  bool in_collection = false;

  // Finalizers may use plain references, so those end last.
  nodus::Tracked collected, finalizable, plain;
  v8::Global<v8::Private> wrapper_key, type_tag_key;
};

namespace nodus {

inline napi_value ToApi(Local<Value> value) { return std::bit_cast<napi_value>(value); }
inline Local<Value> FromApi(napi_value value) { return std::bit_cast<Local<Value>>(value); }
inline Local<Value>* FromApi(const napi_value* values) {
  return reinterpret_cast<Local<Value>*>(const_cast<napi_value*>(values));
}

// Stores a value where the addon asked for it, if it did.
inline napi_status Give(napi_env env, Local<Value> value, napi_value* result) {
  if (result) *result = ToApi(value);
  return env->Report(napi_ok);
}

// Keeps what JavaScript throws during a call as the env's pending exception.
class Catcher : public TryCatch {
 public:
  explicit Catcher(napi_env env) : TryCatch(env->isolate), env_(env) {}
  ~Catcher() {
    if (HasCaught() && !HasTerminated()) env_->exception.Reset(env_->isolate, Exception());
  }

  napi_status Failure() { return env_->Report(HasCaught() ? napi_pending_exception : napi_generic_failure); }

  template <class T>
  napi_status Give(MaybeLocal<T> outcome, napi_value* result) {
    Local<T> value;
    return outcome.ToLocal(&value) ? nodus::Give(env_, value, result) : Failure();
  }

  napi_status Give(Maybe<bool> outcome, bool* result) {
    if (outcome.IsNothing()) return Failure();
    if (result) *result = outcome.FromJust();
    return env_->Report(napi_ok);
  }

  // For an operation that says false when it fails.
  napi_status Require(Maybe<bool> outcome) { return outcome.FromMaybe(false) ? env_->Report(napi_ok) : Failure(); }

 private:
  napi_env env_;
};

[[noreturn]] void RefuseInCollection();

template <class... Pointer>
bool AllGiven(Pointer... pointers) {
  return (... && (pointers != nullptr));
}

// Calls a finalizer when a value is collected. Returns a reference, which is the addon's to delete if it is `kept`.
napi_ref AddFinalizer(napi_env env, Local<Value> value, Finalizer finalizer, bool kept);

MaybeLocal<Function> NewFunction(napi_env env, napi_callback callback, void* data);

// A string from UTF-8, whose length may be NAPI_AUTO_LENGTH.
MaybeLocal<String> NewName(napi_env env, const char* text, size_t length);

}  // namespace nodus

#define EXPECT(condition, status)                 \
  do {                                            \
    if (!(condition)) return env->Report(status); \
  } while (0)

#define NEED(...) EXPECT(nodus::AllGiven(__VA_ARGS__), napi_invalid_arg)

// Begins a function that is allowed even in a finalizer that the collector calls.
#define BEGIN_BASIC(...)             \
  if (!env) return napi_invalid_arg; \
  NEED(__VA_ARGS__)

// Begins a function, given the arguments that may not be null.
#define BEGIN(...)                                            \
  if (env && env->in_collection) nodus::RefuseInCollection(); \
  BEGIN_BASIC(__VA_ARGS__)

// Begins a function that may run JavaScript, and declares `catcher`.
#define BEGIN_SCRIPT(...)                                                                                  \
  BEGIN();                                                                                                 \
  EXPECT(env->exception.IsEmpty(), napi_pending_exception);                                                \
  EXPECT(env->host->CanRunJavaScript(), env->version >= 10 ? napi_cannot_run_js : napi_pending_exception); \
  NEED(__VA_ARGS__);                                                                                       \
  nodus::Catcher catcher(env)

// Declares a Local<Object> from a value, as ToObject does.
#define TO_OBJECT(name, value) \
  v8::Local<v8::Object> name;  \
  EXPECT(nodus::FromApi(value)->ToObject(env->Context()).ToLocal(&name), napi_object_expected)

// Declares a Local<Type> from a value that must have that type.
#define AS(Type, name, value, status)                \
  EXPECT(nodus::FromApi(value)->Is##Type(), status); \
  v8::Local<v8::Type> name = nodus::FromApi(value).As<v8::Type>()

#endif  // NODUS_NAPI_ENV_H_
