// Node-API: promises, work on the pool, and the scopes that callbacks run in.
#include "env.h"

using namespace nodus;

struct napi_deferred__ final : Tracked {
  // A promise that was never settled is freed with its env.
  void End() override {
    resolver.Reset();
    Leave();
  }

  Global<Promise::Resolver> resolver;
};

struct napi_async_context__ {
  ScopeId id;
};

struct napi_callback_scope__ {
  ScopeId id;
};

struct napi_async_work__ final : Job {
  napi_async_work__(napi_env env, ScopeId scope, napi_async_execute_callback execute,
                    napi_async_complete_callback complete, void* data)
      : Job(env->host), env(env), scope(scope), execute(execute), complete(complete), data(data) {}

  ~napi_async_work__() override { host->CloseScope(scope); }

  void Execute() override { execute(env, data); }

  void Complete(bool cancelled) override {
    if (abandoned) return delete this;
    if (!complete) return;
    // The callback usually deletes this.
    Host* owner = host;
    ScopeId entered = scope;
    owner->EnterScope(entered);
    env->CallFromLoop([this, cancelled] { complete(env, cancelled ? napi_cancelled : napi_ok, data); });
    owner->ExitScope(entered);
  }

  napi_env env;
  ScopeId scope;
  napi_async_execute_callback execute;
  napi_async_complete_callback complete;
  void* data;
  bool abandoned = false;  // deleted while the pool had it
};

namespace {

napi_status Settle(napi_env env, napi_deferred deferred, napi_value value, bool fulfil) {
  BEGIN_SCRIPT(deferred, value);
  Local<Promise::Resolver> resolver = std::unique_ptr<napi_deferred__>(deferred)->resolver.Get(env->isolate);
  return catcher.Require(fulfil ? resolver->Resolve(env->Context(), FromApi(value))
                                : resolver->Reject(env->Context(), FromApi(value)));
}

}  // namespace

napi_status napi_create_promise(napi_env env, napi_deferred* deferred, napi_value* promise) {
  BEGIN_SCRIPT(deferred, promise);
  Local<Promise::Resolver> resolver;
  if (!Promise::Resolver::New(env->Context()).ToLocal(&resolver)) return catcher.Failure();
  *deferred = new napi_deferred__();
  (*deferred)->resolver.Reset(env->isolate, resolver);
  (*deferred)->Join(&env->plain);
  return Give(env, resolver->GetPromise(), promise);
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value value) {
  return Settle(env, deferred, value, true);
}

napi_status napi_reject_deferred(napi_env env, napi_deferred deferred, napi_value reason) {
  return Settle(env, deferred, reason, false);
}

napi_status napi_create_async_work(napi_env env, napi_value resource, napi_value name,
                                   napi_async_execute_callback execute, napi_async_complete_callback complete,
                                   void* data, napi_async_work* result) {
  BEGIN(name, execute, result);
  *result = new napi_async_work__(env, env->host->OpenScope(FromApi(name), FromApi(resource)), execute, complete, data);
  return env->Report(napi_ok);
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work) {
  BEGIN_BASIC(work);
  work->abandoned = true;
  work->Cancel();
  if (work->IsIdle()) delete work;
  return env->Report(napi_ok);
}

napi_status napi_queue_async_work(napi_env env, napi_async_work work) {
  BEGIN_BASIC(work);
  return env->Report(work->Queue() ? napi_ok : napi_generic_failure);
}

napi_status napi_cancel_async_work(napi_env env, napi_async_work work) {
  BEGIN_BASIC(work);
  return env->Report(work->Cancel() ? napi_ok : napi_generic_failure);
}

napi_status napi_async_init(napi_env env, napi_value resource, napi_value name, napi_async_context* result) {
  BEGIN(name, result);
  *result = new napi_async_context__{env->host->OpenScope(FromApi(name), FromApi(resource))};
  return env->Report(napi_ok);
}

napi_status napi_async_destroy(napi_env env, napi_async_context context) {
  BEGIN(context);
  env->host->CloseScopeNow(std::unique_ptr<napi_async_context__>(context)->id);
  return env->Report(napi_ok);
}

// Ticks and microtasks run when the outermost callback returns to the loop.
napi_status napi_make_callback(napi_env env, napi_async_context context, napi_value receiver, napi_value callee,
                               size_t count, const napi_value* arguments, napi_value* result) {
  BEGIN_SCRIPT(receiver);
  TO_OBJECT(holder, receiver);
  ScopeId id = context ? context->id : 0;
  env->host->EnterScope(id);
  napi_status status = napi_call_function(env, ToApi(holder), callee, count, arguments, result);
  env->host->ExitScope(id);
  return env->Report(status);
}

napi_status napi_open_callback_scope(napi_env env, napi_value, napi_async_context context,
                                     napi_callback_scope* result) {
  BEGIN(result);
  *result = new napi_callback_scope__{context ? context->id : 0};
  env->open_callback_scopes++;
  env->host->EnterScope((*result)->id);
  return env->Report(napi_ok);
}

napi_status napi_close_callback_scope(napi_env env, napi_callback_scope scope) {
  BEGIN(scope);
  EXPECT(env->open_callback_scopes > 0, napi_callback_scope_mismatch);
  env->open_callback_scopes--;
  env->host->ExitScope(std::unique_ptr<napi_callback_scope__>(scope)->id);
  return env->Report(napi_ok);
}
