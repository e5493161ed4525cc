// Natives that compile the standard library.
#include "isolate.h"

namespace nodus {

// compile(source, filename, cache, eager) returns the module as a function. A cache that does not fit is ignored.
NODUS_NATIVE(builtin, compile) {
  NODUS_REQUIRE(args[0]->IsString() && args[1]->IsString());
  Isolate* isolate = args.GetIsolate();
  Local<String> names[] = {Key(isolate, "exports"), Key(isolate, "require"), Key(isolate, "module"),
                           Key(isolate, "process"), Key(isolate, "binding"), Key(isolate, "native"),
                           Key(isolate, "hooks")};
  auto options = args[3]->IsTrue() ? ScriptCompiler::kEagerCompile : ScriptCompiler::kNoCompileOptions;
  ScriptCompiler::CachedData* cache = nullptr;
  if (args[2]->IsArrayBufferView()) {
    Bytes bytes = BytesOf(args[2]);
    cache = new ScriptCompiler::CachedData(reinterpret_cast<uint8_t*>(bytes.data), bytes.size);
    options = ScriptCompiler::kConsumeCodeCache;
  }
  ScriptCompiler::Source source(args[0].As<String>(), ScriptOrigin(args[1]), cache);
  Local<Function> body;
  if (ScriptCompiler::CompileFunction(isolate->GetCurrentContext(), &source, std::size(names), names, 0, nullptr,
                                      options)
          .ToLocal(&body)) {
    args.GetReturnValue().Set(body);
  }
}

// codeCache(fn) serializes the code of a function that compile returned.
NODUS_NATIVE(builtin, codeCache) {
  NODUS_REQUIRE(args[0]->IsFunction());
  std::unique_ptr<ScriptCompiler::CachedData> cache(ScriptCompiler::CreateCodeCacheForFunction(args[0].As<Function>()));
  Local<Value> buffer;
  if (cache && NewBuffer(nodus_isolate::From(args.GetIsolate()), cache->data, cache->length).ToLocal(&buffer)) {
    args.GetReturnValue().Set(buffer);
  }
}

}  // namespace nodus
