// The node:: functions for callbacks, errors and cleanup, for addons on V8's own API.
#include <node.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "host.h"

using namespace nodus;

namespace {

Local<Value> Text(Isolate* isolate, const char* text) {
  Local<String> string;
  return text && String::NewFromUtf8(isolate, text).ToLocal(&string) ? string.As<Value>()
                                                                     : Undefined(isolate).As<Value>();
}

// An addon sees a runtime as an opaque Environment.
node::Environment* EnvironmentOf(Isolate* isolate) { return reinterpret_cast<node::Environment*>(Host::Of(isolate)); }
Host* HostOf(node::Environment* environment) { return reinterpret_cast<Host*>(environment); }

double CurrentId(Isolate* isolate, bool of_trigger) {
  HandleScope handles(isolate);
  Local<Value> id;
  return nodus_isolate::From(isolate)->CallHook("addonCurrentId", {Boolean::New(isolate, of_trigger)}).ToLocal(&id)
             ? id.As<Number>()->Value()
             : 0;
}

}  // namespace

namespace node {

Environment* GetCurrentEnvironment(Local<Context>) { return EnvironmentOf(Isolate::GetCurrent()); }

Local<Context> GetMainContext(Environment* environment) { return HostOf(environment)->runtime->Context(); }

Local<Value> UVException(Isolate* isolate, int status, const char* syscall, const char* message, const char* path,
                         const char* dest) {
  return nodus_isolate::From(isolate)
      ->CallHook("addonSystemError", {Integer::New(isolate, status), Text(isolate, syscall), Text(isolate, message),
                                      Text(isolate, path), Text(isolate, dest)})
      .FromMaybe(Undefined(isolate).As<Value>());
}

Local<Value> ErrnoException(Isolate* isolate, int number, const char* syscall, const char* message, const char* path) {
  return UVException(isolate, number, syscall, message && *message ? message : strerror(number), path, nullptr);
}

void FatalException(Isolate* isolate, const TryCatch& caught) {
  if (!caught.IsVerbose() && !caught.HasTerminated()) Host::Of(isolate)->ReportUncaught(caught.Exception());
}

void AddEnvironmentCleanupHook(Isolate* isolate, void (*hook)(void*), void* argument) {
  Host::Of(isolate)->AddCleanup({hook, argument});
}

void RemoveEnvironmentCleanupHook(Isolate* isolate, void (*hook)(void*), void* argument) {
  Host::Of(isolate)->RemoveCleanup({hook, argument});
}

void AtExit(Environment* environment, void (*hook)(void*), void* argument) {
  HostOf(environment)->AddCleanup({hook, argument});
}

// Dropping the handle leaves the hook in place.
struct ACHHandle {
  std::shared_ptr<std::unique_ptr<AsyncCleanup>> cleanup = std::make_shared<std::unique_ptr<AsyncCleanup>>();
};

void DeleteACHHandle::operator()(ACHHandle* handle) const { delete handle; }

ACHHandle* AddEnvironmentCleanupHookInternal(Isolate* isolate, void (*hook)(void*, void (*)(void*), void*),
                                             void* argument) {
  auto* handle = new ACHHandle();
  *handle->cleanup = std::make_unique<AsyncCleanup>(Host::Of(isolate), [=, shared = *handle] {
    hook(
        argument, [](void* own) { std::unique_ptr<ACHHandle>(static_cast<ACHHandle*>(own))->cleanup->reset(); },
        new ACHHandle(shared));
  });
  return handle;
}

void RemoveEnvironmentCleanupHookInternal(ACHHandle* handle) { handle->cleanup->reset(); }

async_id AsyncHooksGetExecutionAsyncId(Isolate* isolate) { return CurrentId(isolate, false); }
async_id AsyncHooksGetExecutionAsyncId(Local<Context>) { return CurrentId(Isolate::GetCurrent(), false); }
async_id AsyncHooksGetTriggerAsyncId(Isolate* isolate) { return CurrentId(isolate, true); }

async_context EmitAsyncInit(Isolate* isolate, Local<Object> resource, Local<String> name, async_id trigger) {
  HandleScope handles(isolate);
  ScopeId id = Host::Of(isolate)->OpenScope(name, resource, trigger);
  return {id, id != 0 && trigger == -1 ? CurrentId(isolate, false) : std::max(trigger, 0.0)};
}

async_context EmitAsyncInit(Isolate* isolate, Local<Object> resource, std::string_view name, async_id trigger) {
  HandleScope handles(isolate);
  return EmitAsyncInit(isolate, resource, Key(isolate, name), trigger);
}

async_context EmitAsyncInit(Isolate* isolate, Local<Object> resource, const char* name, async_id trigger) {
  return EmitAsyncInit(isolate, resource, std::string_view(name), trigger);
}

void EmitAsyncDestroy(Environment* environment, async_context context) {
  HostOf(environment)->CloseScope(context.async_id);
}

void EmitAsyncDestroy(Isolate* isolate, async_context context) { EmitAsyncDestroy(EnvironmentOf(isolate), context); }

// Ticks and microtasks run when the outermost callback returns to the loop.
MaybeLocal<Value> MakeCallback(Isolate* isolate, Local<Object> receiver, Local<Function> callback, int count,
                               Local<Value>* arguments, async_context context) {
  Host* host = Host::Of(isolate);
  if (!host->CanRunJavaScript()) return {};
  host->EnterScope(context.async_id);
  MaybeLocal<Value> result = callback->Call(host->runtime->Context(), receiver, count, arguments);
  if (!result.IsEmpty()) host->ExitScope(context.async_id);
  return result;
}

MaybeLocal<Value> MakeCallback(Isolate* isolate, Local<Object> receiver, Local<String> name, int count,
                               Local<Value>* arguments, async_context context) {
  Local<Value> method;
  if (!Host::Of(isolate)->CanRunJavaScript() || !receiver->Get(isolate->GetCurrentContext(), name).ToLocal(&method)) {
    return {};
  }
  if (!method->IsFunction()) return Undefined(isolate);
  return MakeCallback(isolate, receiver, method.As<Function>(), count, arguments, context);
}

MaybeLocal<Value> MakeCallback(Isolate* isolate, Local<Object> receiver, const char* name, int count,
                               Local<Value>* arguments, async_context context) {
  return MakeCallback(isolate, receiver, Key(isolate, name), count, arguments, context);
}

// The header fixes the fields. The scope's id is kept in the bits of a pointer that has no other use.
CallbackScope::CallbackScope(Environment* environment, Local<Object>, async_context context)
    : reserved_(environment),
      resource_storage_{.global_ptr = nullptr},
      private_(std::bit_cast<InternalCallbackScope*>(context.async_id)),
      try_catch_(HostOf(environment)->runtime->v8) {
  try_catch_.SetVerbose(true);
  HostOf(environment)->EnterScope(context.async_id);
}

CallbackScope::CallbackScope(Isolate* isolate, Local<Object> resource, async_context context)
    : CallbackScope(EnvironmentOf(isolate), resource, context) {}

CallbackScope::CallbackScope(Environment* environment, Global<Object>*, async_context context)
    : CallbackScope(environment, Local<Object>(), context) {}

CallbackScope::~CallbackScope() { static_cast<Host*>(reserved_)->ExitScope(std::bit_cast<ScopeId>(private_)); }

AsyncResource::AsyncResource(Isolate* isolate, Local<Object> resource, std::string_view name, async_id trigger)
    : env_(EnvironmentOf(isolate)),
      resource_(isolate, resource),
      async_context_(EmitAsyncInit(isolate, resource, name, trigger)) {}

AsyncResource::AsyncResource(Isolate* isolate, Local<Object> resource, const char* name, async_id trigger)
    : AsyncResource(isolate, resource, std::string_view(name), trigger) {}

AsyncResource::~AsyncResource() { EmitAsyncDestroy(env_, async_context_); }

MaybeLocal<Value> AsyncResource::MakeCallback(Local<Function> callback, int count, Local<Value>* arguments) {
  return node::MakeCallback(HostOf(env_)->runtime->v8, get_resource(), callback, count, arguments, async_context_);
}

MaybeLocal<Value> AsyncResource::MakeCallback(const char* name, int count, Local<Value>* arguments) {
  return node::MakeCallback(HostOf(env_)->runtime->v8, get_resource(), name, count, arguments, async_context_);
}

MaybeLocal<Value> AsyncResource::MakeCallback(Local<String> name, int count, Local<Value>* arguments) {
  return node::MakeCallback(HostOf(env_)->runtime->v8, get_resource(), name, count, arguments, async_context_);
}

Local<Object> AsyncResource::get_resource() { return resource_.Get(HostOf(env_)->runtime->v8); }
async_id AsyncResource::get_async_id() const { return async_context_.async_id; }
async_id AsyncResource::get_trigger_async_id() const { return async_context_.trigger_async_id; }

AsyncResource::CallbackScope::CallbackScope(AsyncResource* resource)
    : node::CallbackScope(resource->env_, &resource->resource_, resource->async_context_) {}

}  // namespace node
