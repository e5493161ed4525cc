// Node-API: handle scopes, references, finalizers, and the native data that rides on objects.
#include <optional>
#include <utility>

#include "env.h"

using namespace nodus;

struct napi_ref__ final : Tracked {
  napi_ref__(napi_env env, Local<Value> target, uint32_t count, Finalizer finalizer, bool kept)
      : env(env),
        value(env->isolate, target),
        count(count),
        finalizer(finalizer),
        kept(kept),
        can_be_weak(target->IsObject() || target->IsSymbol()) {
    Join(finalizer.callback ? &env->finalizable : &env->plain);
    if (count == 0) Weaken();
  }

  void Weaken() {
    if (!can_be_weak) return value.Reset();
    value.SetWeak(this, OnCollected, WeakCallbackType::kParameter);
  }

  static void OnCollected(const WeakCallbackInfo<napi_ref__>& info) {
    napi_ref self = info.GetParameter();
    napi_env env = self->env;
    self->value.Reset();
    if (!self->finalizer.callback) return self->End();
    if (env->version != NAPI_VERSION_EXPERIMENTAL) return env->EndSoon(self);
    Finalizer finalizer = self->Retire();
    env->in_collection = true;
    finalizer.callback(env, finalizer.data, finalizer.hint);
    env->in_collection = false;
  }

  void End() override {
    napi_env owner = env;
    // The finalizer may delete a reference that the addon kept.
    owner->Finalize(Retire());
  }

  Finalizer Retire() {
    Leave();
    value.Reset();
    Finalizer last = std::exchange(finalizer, {});
    if (!kept) delete this;
    return last;
  }

  napi_env env;
  Global<Value> value;
  uint32_t count;
  Finalizer finalizer;
  bool kept;
  bool can_be_weak;
};

struct napi_handle_scope__ {
  explicit napi_handle_scope__(Isolate* isolate) : scope(isolate) {}
  HandleScope scope;
};

struct napi_escapable_handle_scope__ {
  explicit napi_escapable_handle_scope__(Isolate* isolate) : scope(isolate) {}
  EscapableHandleScope scope;
  bool escaped = false;
};

namespace {

// An External can carry no property, so its tag lives beside its data.
struct ExternalData {
  Finalizer finalizer;
  std::optional<napi_type_tag> tag;
};

template <class T>
T* PointerIn(Local<Value> external) {
  return static_cast<T*>(external.As<External>()->Value(kExternalPointerTypeTagDefault));
}

template <class Scope>
napi_status OpenScope(napi_env env, Scope** result) {
  BEGIN(result);
  *result = new Scope(env->isolate);
  env->open_handle_scopes++;
  return env->Report(napi_ok);
}

template <class Scope>
napi_status CloseScope(napi_env env, Scope* scope) {
  BEGIN(scope);
  EXPECT(env->open_handle_scopes > 0, napi_handle_scope_mismatch);
  env->open_handle_scopes--;
  delete scope;
  return env->Report(napi_ok);
}

napi_status FindWrapper(napi_env env, napi_value object, napi_ref* reference) {
  AS(Object, holder, object, napi_invalid_arg);
  Local<Value> found;
  EXPECT(holder->GetPrivate(env->Context(), env->wrapper_key.Get(env->isolate)).ToLocal(&found) && found->IsExternal(),
         napi_invalid_arg);
  *reference = PointerIn<napi_ref__>(found);
  return env->Report(napi_ok);
}

std::optional<napi_type_tag> TagOf(napi_env env, Local<Object> object) {
  if (object->IsExternal()) return PointerIn<ExternalData>(object)->tag;
  Local<Value> stored;
  if (!object->GetPrivate(env->Context(), env->type_tag_key.Get(env->isolate)).ToLocal(&stored) ||
      !stored->IsBigInt()) {
    return std::nullopt;
  }
  uint64_t words[2] = {};
  int sign, count = 2;
  stored.As<BigInt>()->ToWordsArray(&sign, &count, words);
  return napi_type_tag{words[0], words[1]};
}

class PostedFinalizer final : public Tracked {
 public:
  PostedFinalizer(napi_env env, Finalizer finalizer) : env_(env), finalizer_(finalizer) {}

  void End() override {
    std::unique_ptr<PostedFinalizer> owned(this);
    Leave();
    env_->Finalize(finalizer_);
  }

 private:
  napi_env env_;
  Finalizer finalizer_;
};

}  // namespace

napi_ref nodus::AddFinalizer(napi_env env, Local<Value> value, Finalizer finalizer, bool kept) {
  return new napi_ref__(env, value, 0, finalizer, kept);
}

napi_status napi_open_handle_scope(napi_env env, napi_handle_scope* result) { return OpenScope(env, result); }

napi_status napi_close_handle_scope(napi_env env, napi_handle_scope scope) { return CloseScope(env, scope); }

napi_status napi_open_escapable_handle_scope(napi_env env, napi_escapable_handle_scope* result) {
  return OpenScope(env, result);
}

napi_status napi_close_escapable_handle_scope(napi_env env, napi_escapable_handle_scope scope) {
  return CloseScope(env, scope);
}

napi_status napi_escape_handle(napi_env env, napi_escapable_handle_scope scope, napi_value value, napi_value* result) {
  BEGIN(scope, value, result);
  EXPECT(!std::exchange(scope->escaped, true), napi_escape_called_twice);
  return Give(env, scope->scope.Escape(FromApi(value)), result);
}

napi_status napi_create_reference(napi_env env, napi_value value, uint32_t count, napi_ref* result) {
  BEGIN(value, result);
  EXPECT(env->version >= 10 || FromApi(value)->IsObject() || FromApi(value)->IsSymbol(), napi_invalid_arg);
  *result = new napi_ref__(env, FromApi(value), count, {}, true);
  return env->Report(napi_ok);
}

napi_status napi_delete_reference(napi_env env, napi_ref reference) {
  BEGIN_BASIC(reference);
  delete reference;
  return env->Report(napi_ok);
}

napi_status napi_reference_ref(napi_env env, napi_ref reference, uint32_t* result) {
  BEGIN(reference);
  if (!reference->value.IsEmpty() && reference->count++ == 0) reference->value.ClearWeak();
  if (result) *result = reference->count;
  return env->Report(napi_ok);
}

napi_status napi_reference_unref(napi_env env, napi_ref reference, uint32_t* result) {
  BEGIN(reference);
  EXPECT(reference->count > 0, napi_generic_failure);
  if (--reference->count == 0 && !reference->value.IsEmpty()) reference->Weaken();
  if (result) *result = reference->count;
  return env->Report(napi_ok);
}

napi_status napi_get_reference_value(napi_env env, napi_ref reference, napi_value* result) {
  BEGIN(reference, result);
  return Give(env, reference->value.Get(env->isolate), result);
}

napi_status napi_add_finalizer(napi_env env, napi_value object, void* data, napi_finalize finalize, void* hint,
                               napi_ref* result) {
  BEGIN(object, finalize);
  AS(Object, holder, object, napi_invalid_arg);
  napi_ref reference = AddFinalizer(env, holder, {finalize, data, hint}, result);
  if (result) *result = reference;
  return env->Report(napi_ok);
}

napi_status node_api_post_finalizer(napi_env env, napi_finalize finalize, void* data, void* hint) {
  BEGIN_BASIC(finalize);
  env->EndSoon(new PostedFinalizer(env, {finalize, data, hint}));
  return env->Report(napi_ok);
}

napi_status napi_wrap(napi_env env, napi_value object, void* data, napi_finalize finalize, void* hint,
                      napi_ref* result) {
  BEGIN_SCRIPT(object);
  AS(Object, holder, object, napi_invalid_arg);
  Local<Private> key = env->wrapper_key.Get(env->isolate);
  EXPECT(!holder->HasPrivate(env->Context(), key).FromMaybe(true), napi_invalid_arg);
  // Only a finalizer can say when to delete the reference.
  if (result) NEED(finalize);
  napi_ref reference = AddFinalizer(env, holder, {finalize, data, hint}, result);
  if (result) *result = reference;
  Local<Value> pointer = External::New(env->isolate, reference, kExternalPointerTypeTagDefault);
  return catcher.Require(holder->SetPrivate(env->Context(), key, pointer));
}

napi_status napi_unwrap(napi_env env, napi_value object, void** result) {
  BEGIN(object, result);
  EXPECT(env->exception.IsEmpty(), napi_pending_exception);
  napi_ref reference;
  napi_status status = FindWrapper(env, object, &reference);
  if (status == napi_ok) *result = reference->finalizer.data;
  return status;
}

napi_status napi_remove_wrap(napi_env env, napi_value object, void** result) {
  BEGIN_SCRIPT(object);
  napi_ref reference;
  if (napi_status status = FindWrapper(env, object, &reference)) return status;
  if (result) *result = reference->finalizer.data;
  reference->finalizer = {};
  if (!reference->kept) delete reference;
  return catcher.Require(
      FromApi(object).As<Object>()->DeletePrivate(env->Context(), env->wrapper_key.Get(env->isolate)));
}

napi_status napi_create_external(napi_env env, void* data, napi_finalize finalize, void* hint, napi_value* result) {
  BEGIN_SCRIPT(result);
  auto* held = new ExternalData{{finalize, data, hint}, {}};
  Local<Value> external = External::New(env->isolate, held, kExternalPointerTypeTagDefault);
  auto release = [](napi_env env, void* held, void*) {
    Finalizer finalizer = std::unique_ptr<ExternalData>(static_cast<ExternalData*>(held))->finalizer;
    if (finalizer.callback) finalizer.callback(env, finalizer.data, finalizer.hint);
  };
  AddFinalizer(env, external, {release, held}, false);
  return Give(env, external, result);
}

napi_status napi_get_value_external(napi_env env, napi_value value, void** result) {
  BEGIN(value, result);
  AS(External, external, value, napi_invalid_arg);
  *result = PointerIn<ExternalData>(external)->finalizer.data;
  return env->Report(napi_ok);
}

napi_status napi_type_tag_object(napi_env env, napi_value object, const napi_type_tag* tag) {
  BEGIN_SCRIPT(object, tag);
  TO_OBJECT(holder, object);
  EXPECT(!TagOf(env, holder), napi_invalid_arg);
  if (holder->IsExternal()) {
    PointerIn<ExternalData>(holder)->tag = *tag;
    return env->Report(napi_ok);
  }
  uint64_t words[] = {tag->lower, tag->upper};
  Local<BigInt> stored;
  if (!BigInt::NewFromWords(env->Context(), 0, 2, words).ToLocal(&stored)) return catcher.Failure();
  return catcher.Require(holder->SetPrivate(env->Context(), env->type_tag_key.Get(env->isolate), stored));
}

napi_status napi_check_object_type_tag(napi_env env, napi_value object, const napi_type_tag* tag, bool* result) {
  BEGIN_SCRIPT(object, tag, result);
  TO_OBJECT(holder, object);
  std::optional<napi_type_tag> found = TagOf(env, holder);
  return catcher.Give(Just(found && found->lower == tag->lower && found->upper == tag->upper), result);
}
