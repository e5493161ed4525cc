// Opens an addon's library and calls its entry point, whichever of the four kinds it has.
#include <dlfcn.h>
#include <node.h>

#include "env.h"

using namespace nodus;

namespace {

// What a library's constructor registered.
struct Registration {
  node::node_module* v8_module = nullptr;
  napi_addon_register_func api_entry = nullptr;
};

thread_local Registration registered;

// A library's constructors run once per process, and its entry point in each runtime.
Registration Remember(void* library, Registration fresh) {
  static auto* known = new std::unordered_map<void*, Registration>();
  Registration& found = (*known)[library];
  // Without a context, an addon keeps its state in globals, and can serve one runtime only.
  bool is_shareable = !fresh.v8_module || fresh.v8_module->nm_context_register_func;
  if (!fresh.v8_module && !fresh.api_entry) return found;
  if (is_shareable) found = fresh;
  return fresh;
}

void Fail(Isolate* isolate, const std::string& message) {
  Throw(isolate, Exception::Error, "ERR_DLOPEN_FAILED", message.c_str());
}

// An addon may expect Node's process to have these libraries. They are loaded for the first that lacks a symbol.
void* Open(const std::string& path, int flags) {
  if (void* library = dlopen(path.c_str(), (flags & ~RTLD_LAZY) | RTLD_NOW)) return library;
  for (const char* name : {"libstdc++.so.6", "libz.so.1", "libuv.so.1", "libssl.so.3"})
    dlopen(name, RTLD_LAZY | RTLD_GLOBAL);
  return dlopen(path.c_str(), flags);
}

template <class Function>
Function Find(void* library, const char* name) {
  return reinterpret_cast<Function>(dlsym(library, name));
}

void RunApiEntry(const Args& args, void* library, napi_addon_register_func entry, const std::string& path) {
  Isolate* isolate = args.GetIsolate();
  auto get_version = Find<node_api_addon_get_api_version_func>(library, "node_api_module_get_api_version_v1");
  int version = std::max(get_version ? get_version() : 0, NODE_API_DEFAULT_MODULE_API_VERSION);
  if (version > kNodeApiVersion && version != NAPI_VERSION_EXPERIMENTAL) {
    return Fail(isolate, path + " requires Node-API version " + std::to_string(version) +
                             ", but nodus supports only version " + std::to_string(kNodeApiVersion) + " add-ons.");
  }
  auto* env = new napi_env__(Host::Of(isolate), version, *String::Utf8Value(isolate, args[4]));
  napi_value exports = entry(env, ToApi(args[1]));
  if (!env->exception.IsEmpty()) {
    isolate->ThrowException(env->exception.Get(isolate));
    env->exception.Reset();
  } else if (exports && FromApi(exports) != args[1]) {
    std::ignore = args[0].As<Object>()->Set(env->Context(), Key(isolate, "exports"), FromApi(exports));
  }
}

void RunV8Entry(const Args& args, const node::node_module& module, const std::string& path) {
  Local<Object> exports = args[1].As<Object>();
  if (module.nm_version != NODE_MODULE_VERSION && module.nm_version != -1) {
    Fail(args.GetIsolate(), "The module '" + path + "'\nwas compiled against a different Node.js version using\n" +
                                "NODE_MODULE_VERSION " + std::to_string(module.nm_version) +
                                ". This version of Node.js requires\nNODE_MODULE_VERSION " +
                                std::to_string(NODE_MODULE_VERSION) + ". Rebuild or reinstall it.");
  } else if (module.nm_context_register_func) {
    module.nm_context_register_func(exports, args[0], args.GetIsolate()->GetCurrentContext(), module.nm_priv);
  } else if (module.nm_register_func) {
    module.nm_register_func(exports, args[0], module.nm_priv);
  } else {
    Fail(args.GetIsolate(), "Module has no declared entry point.");
  }
}

}  // namespace

void napi_module_register(napi_module* module) {
  static node::node_module without_entry = {-1, 0, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr};
  registered = {module->nm_register_func ? nullptr : &without_entry, module->nm_register_func};
}

extern "C" void node_module_register(void* module) { registered = {static_cast<node::node_module*>(module), nullptr}; }

// load(module, exports, path, flags, url). A library is never closed: its threads and destructors may outlive a
// runtime.
NODUS_NATIVE(addon, load) {
  Isolate* isolate = args.GetIsolate();
  NODUS_REQUIRE(args[0]->IsObject() && args[1]->IsObject() && args[2]->IsString() && args[3]->IsInt32() &&
                args[4]->IsString() && Host::Of(isolate)->runtime);
  std::string path = *String::Utf8Value(isolate, args[2]);

  static std::mutex opening;
  std::unique_lock lock(opening);
  registered = {};
  void* library = Open(path, args[3].As<Int32>()->Value());
  if (!library) return Fail(isolate, dlerror());
  Registration found = Remember(library, registered);
  lock.unlock();

  using V8Entry = void (*)(Local<Object>, Local<Value>, Local<Context>);
  auto v8_entry = Find<V8Entry>(library, "node_register_module_v" NODE_STRINGIFY(NODE_MODULE_VERSION));
  if (v8_entry) return v8_entry(args[1].As<Object>(), args[0], isolate->GetCurrentContext());
  if (found.v8_module) return RunV8Entry(args, *found.v8_module, path);
  auto api_entry =
      found.api_entry ? found.api_entry : Find<napi_addon_register_func>(library, "napi_register_module_v1");
  if (api_entry) return RunApiEntry(args, library, api_entry, path);
  Fail(isolate, "Module did not self-register: '" + path + "'.");
}

// The process exits without C's own clean-up, which would write what addons have printed.
NODUS_NATIVE(addon, flush) { fflush(nullptr); }
