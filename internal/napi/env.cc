// The life of an env, and the Node-API functions that are about it.
#include "env.h"

#include <csignal>
#include <cstring>
#include <utility>

using namespace nodus;

namespace {

void CloseEnv(void* pointer) {
  auto* env = static_cast<napi_env>(pointer);
  do {
    env->collected.EndAll();
    env->finalizable.EndAll();
    env->Finalize(std::exchange(env->instance_data, {}));
  } while (!env->collected.IsEmpty() || !env->finalizable.IsEmpty());
  env->plain.EndAll();
  env->exception.Reset();
}

// An addon may keep its env until the isolate is gone, as in the destructor of an external string.
struct Envs : NativeState {
  std::vector<std::unique_ptr<napi_env__>> all;
};

std::string_view TextOf(const char* text, size_t length) {
  if (!text) return {};
  return length == NAPI_AUTO_LENGTH ? text : std::string_view(text, length);
}

}  // namespace

napi_env__::napi_env__(Host* host, int version, std::string file_url)
    : host(host), isolate(host->runtime->v8), version(version), file_url(std::move(file_url)) {
  wrapper_key.Reset(isolate, Private::ForApi(isolate, Key(isolate, "nodus:wrapper")));
  type_tag_key.Reset(isolate, Private::ForApi(isolate, Key(isolate, "nodus:type tag")));
  host->runtime->State<Envs>().all.emplace_back(this);
  host->AddCleanup({CloseEnv, this});
}

void napi_env__::CallFromLoop(const std::function<void()>& callback) {
  HandleScope handles(isolate);
  Report(napi_ok);
  callback();
  if (exception.IsEmpty()) return;
  Local<Value> error = exception.Get(isolate);
  exception.Reset();
  host->ReportUncaught(error);
}

void napi_env__::Finalize(Finalizer finalizer) {
  if (finalizer.callback) CallFromLoop([&] { finalizer.callback(this, finalizer.data, finalizer.hint); });
}

void napi_env__::EndSoon(Tracked* item) {
  if (collected.IsEmpty()) host->mailbox->Post([this] { collected.EndAll(); });
  item->Join(&collected);
}

void nodus::RefuseInCollection() {
  napi_fatal_error(nullptr, 0,
                   "Finalizer is calling a function that may affect GC state.\n"
                   "Use `node_api_post_finalizer` to call it from the event loop.",
                   NAPI_AUTO_LENGTH);
}

void napi_fatal_error(const char* location, size_t location_length, const char* message, size_t message_length) {
  std::string place(TextOf(location, location_length));
  fprintf(stderr, "FATAL ERROR: %s%s%s\n", place.c_str(), place.empty() ? "" : " ",
          std::string(TextOf(message, message_length)).c_str());
  fflush(nullptr);
  // Go's handler would print every goroutine.
  signal(SIGABRT, SIG_DFL);
  abort();
}

napi_status napi_get_version(napi_env env, uint32_t* result) {
  BEGIN_BASIC(result);
  *result = kNodeApiVersion;
  return env->Report(napi_ok);
}

napi_status napi_get_node_version(napi_env env, const napi_node_version** result) {
  BEGIN_BASIC(result);
  const int* parts = env->host->version;
  static const napi_node_version version = {uint32_t(parts[0]), uint32_t(parts[1]), uint32_t(parts[2]), "node"};
  *result = &version;
  return env->Report(napi_ok);
}

napi_status node_api_get_module_file_name(napi_env env, const char** result) {
  BEGIN_BASIC(result);
  *result = env->file_url.c_str();
  return env->Report(napi_ok);
}

// There is no libuv loop that an addon could use.
napi_status napi_get_uv_event_loop(napi_env env, uv_loop_s** loop) {
  BEGIN_BASIC(loop);
  *loop = nullptr;
  return env->Report(napi_generic_failure);
}

napi_status napi_set_instance_data(napi_env env, void* data, napi_finalize finalize, void* hint) {
  BEGIN_BASIC();
  env->instance_data = {finalize, data, hint};
  return env->Report(napi_ok);
}

napi_status napi_get_instance_data(napi_env env, void** data) {
  BEGIN_BASIC(data);
  *data = env->instance_data.data;
  return env->Report(napi_ok);
}

napi_status napi_adjust_external_memory(napi_env env, int64_t change, int64_t* result) {
  BEGIN_BASIC(result);
#pragma GCC diagnostic push
  // Its replacement aborts on an addon that gives back more than it took.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  *result = env->isolate->AdjustAmountOfExternalAllocatedMemory(change);
#pragma GCC diagnostic pop
  return env->Report(napi_ok);
}

napi_status napi_add_env_cleanup_hook(napi_env env, napi_cleanup_hook hook, void* argument) {
  BEGIN_BASIC(hook);
  return env->Report(env->host->AddCleanup({hook, argument}) ? napi_ok : napi_invalid_arg);
}

napi_status napi_remove_env_cleanup_hook(napi_env env, napi_cleanup_hook hook, void* argument) {
  BEGIN_BASIC(hook);
  env->host->RemoveCleanup({hook, argument});
  return env->Report(napi_ok);
}

struct napi_async_cleanup_hook_handle__ {
  napi_async_cleanup_hook_handle__(Host* host, napi_async_cleanup_hook hook, void* argument)
      : cleanup(host, [=, this] { hook(this, argument); }), mailbox(host->mailbox), isolate(host->runtime->v8) {}

  AsyncCleanup cleanup;
  std::shared_ptr<Mailbox> mailbox;
  Isolate* isolate;
};

napi_status napi_add_async_cleanup_hook(napi_env env, napi_async_cleanup_hook hook, void* argument,
                                        napi_async_cleanup_hook_handle* result) {
  BEGIN_BASIC(hook);
  auto* handle = new napi_async_cleanup_hook_handle__(env->host, hook, argument);
  if (result) *result = handle;
  return env->Report(napi_ok);
}

// With no loop to come back on, an addon may end its cleanup from a thread of its own.
napi_status napi_remove_async_cleanup_hook(napi_async_cleanup_hook_handle handle) {
  if (!handle) return napi_invalid_arg;
  if (Isolate::TryGetCurrent() == handle->isolate) {
    delete handle;
  } else {
    std::shared_ptr(handle->mailbox)->Post([handle] { delete handle; });
  }
  return napi_ok;
}
