// What the natives for scripts, modules and contexts share.
#ifndef NODUS_COMPILE_H_
#define NODUS_COMPILE_H_

#include <functional>

#include "isolate.h"

namespace nodus {

// The arguments that every compiling native begins with. The id is a symbol that import() and import.meta
// hand back to the library; the cache and the sandbox may be undefined.
enum CompileArgument { kSource, kFilename, kLine, kColumn, kId, kCache, kSandbox, kFirstExtra };

// Source text with its origin and code cache, read from those arguments.
class Compilation {
 public:
  static bool Accepts(const Args& args);
  Compilation(const Args& args, bool is_module);

  ScriptCompiler::Source* source() { return &source_; }
  ScriptCompiler::CompileOptions options() const;

  // Returns [compiled, whether the cache was rejected, source map URL, source URL] to JavaScript.
  void Return(Local<Value> compiled, Local<Value> source_map_url, Local<Value> source_url = {});

 private:
  const Args& args_;
  ScriptCompiler::Source source_;
};

// Reads an array whose elements all pass a test.
template <class T>
bool ReadList(Isolate* isolate, Local<Value> list, bool (Value::*test)() const, LocalVector<T>* out) {
  if (!list->IsArray()) return false;
  for (uint32_t i = 0; i < list.As<Array>()->Length(); i++) {
    Local<Value> element;
    if (!list.As<Array>()->Get(isolate->GetCurrentContext(), i).ToLocal(&element) || !(*element->*test)()) return false;
    out->push_back(element.As<T>());
  }
  return true;
}

// A handle is an object that carries a script or a module through JavaScript.
enum HandleKind { kScriptHandle, kModuleHandle };
enum HandleField { kPayload, kLinks, kScript, kHandleFields };
MaybeLocal<Object> NewHandle(Isolate* isolate, HandleKind kind, Local<Data> payload);
bool IsHandle(Isolate* isolate, HandleKind kind, Local<Value> value);

// Returns a code cache to JavaScript as a Buffer, and frees it.
void ReturnCache(const Args& args, ScriptCompiler::CachedData* cache);

// Where a sandbox keeps the global object of its context.
inline Local<Private> GlobalKey(Isolate* isolate) { return Private::ForApi(isolate, Key(isolate, "nodus:global")); }

// The context of a sandbox, the main context for undefined, and otherwise empty.
Local<Context> ContextOf(Isolate* isolate, Local<Value> sandbox);

// Runs code in a context, then the context's own microtasks if it has any. A timeout in milliseconds, or SIGINT
// when break_on_sigint is true, stops it with an error.
MaybeLocal<Value> RunWatched(Local<Context> context, Local<Value> timeout, Local<Value> break_on_sigint,
                             const std::function<MaybeLocal<Value>()>& run);

}  // namespace nodus

#endif  // NODUS_COMPILE_H_
