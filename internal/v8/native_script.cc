// Natives that compile and run a program's scripts and functions.
#include <simdutf_c.h>

#include "compile.h"
#include "text.h"

namespace nodus {
namespace {

struct HandleTypes : NativeState {
  Global<FunctionTemplate> of[kModuleHandle + 1];
};

Local<FunctionTemplate> HandleType(Isolate* isolate, HandleKind kind) {
  Global<FunctionTemplate>& type = nodus_isolate::From(isolate)->State<HandleTypes>().of[kind];
  if (type.IsEmpty()) {
    type.Reset(isolate, FunctionTemplate::New(isolate));
    type.Get(isolate)->InstanceTemplate()->SetInternalFieldCount(kHandleFields);
  }
  return type.Get(isolate);
}

ScriptOrigin OriginOf(const Args& args, bool is_module) {
  Local<PrimitiveArray> options;
  if (args[kId]->IsSymbol()) {
    options = PrimitiveArray::New(args.GetIsolate(), 1);
    options->Set(args.GetIsolate(), 0, args[kId].As<Symbol>());
  }
  return ScriptOrigin(args[kFilename], args[kLine].As<Int32>()->Value(), args[kColumn].As<Int32>()->Value(), true, -1,
                      {}, false, false, is_module, options);
}

ScriptCompiler::CachedData* CacheOf(Local<Value> view) {
  if (!view->IsArrayBufferView()) return nullptr;
  Bytes bytes = BytesOf(view);
  return new ScriptCompiler::CachedData(reinterpret_cast<uint8_t*>(bytes.data), bytes.size);
}

Local<UnboundScript> ScriptOf(Local<Value> handle) {
  return handle.As<Object>()->GetInternalField(kPayload).As<UnboundScript>();
}

// The text of a file, left in the memory that it was read into.
class AsciiSource final : public String::ExternalOneByteStringResource {
 public:
  AsciiSource(std::shared_ptr<BackingStore> store, Bytes bytes) : store_(std::move(store)), bytes_(bytes) {}
  const char* data() const override { return bytes_.data; }
  size_t length() const override { return bytes_.size; }

 private:
  std::shared_ptr<BackingStore> store_;
  Bytes bytes_;
};

// The text of any other file, kept out of V8's heap, where each collection of young objects would copy it.
class WideSource final : public String::ExternalStringResource {
 public:
  static MaybeLocal<String> Decode(Isolate* isolate, std::string_view utf8) {
    auto source = std::make_unique<WideSource>();
    source->units_.reset(new (std::nothrow) char16_t[utf8.size()]);
    if (source->units_) source->length_ = simdutf_convert_utf8_to_utf16(utf8.data(), utf8.size(), source->units_.get());
    // Malformed bytes give no units.
    return source->length_ > 0 ? String::NewExternalTwoByte(isolate, source.release()) : ReadUtf8(isolate, utf8);
  }

  const uint16_t* data() const override { return reinterpret_cast<const uint16_t*>(units_.get()); }
  size_t length() const override { return length_; }

 private:
  std::unique_ptr<char16_t[]> units_;
  size_t length_ = 0;
};

}  // namespace

bool Compilation::Accepts(const Args& args) {
  return args[kSource]->IsString() && args[kFilename]->IsString() && args[kLine]->IsInt32() &&
         args[kColumn]->IsInt32() && !ContextOf(args.GetIsolate(), args[kSandbox]).IsEmpty();
}

Compilation::Compilation(const Args& args, bool is_module)
    : args_(args), source_(args[kSource].As<String>(), OriginOf(args, is_module), CacheOf(args[kCache])) {}

ScriptCompiler::CompileOptions Compilation::options() const {
  return source_.GetCachedData() ? ScriptCompiler::kConsumeCodeCache : ScriptCompiler::kNoCompileOptions;
}

void Compilation::Return(Local<Value> compiled, Local<Value> source_map_url, Local<Value> source_url) {
  Isolate* isolate = args_.GetIsolate();
  auto or_undefined = [&](Local<Value> value) { return value.IsEmpty() ? Undefined(isolate).As<Value>() : value; };
  Local<Value> rejected;
  if (source_.GetCachedData()) rejected = Boolean::New(isolate, source_.GetCachedData()->rejected);
  Local<Value> fields[] = {compiled, or_undefined(rejected), or_undefined(source_map_url), or_undefined(source_url)};
  args_.GetReturnValue().Set(Array::New(isolate, fields, std::size(fields)));
}

MaybeLocal<Object> NewHandle(Isolate* isolate, HandleKind kind, Local<Data> payload) {
  Local<Object> handle;
  Local<Context> main = nodus_isolate::From(isolate)->Context();
  if (HandleType(isolate, kind)->InstanceTemplate()->NewInstance(main).ToLocal(&handle)) {
    handle->SetInternalField(kPayload, payload);
  }
  return handle;
}

bool IsHandle(Isolate* isolate, HandleKind kind, Local<Value> value) {
  return HandleType(isolate, kind)->HasInstance(value);
}

void ReturnCache(const Args& args, ScriptCompiler::CachedData* cache) {
  std::unique_ptr<ScriptCompiler::CachedData> owned(cache);
  Local<Value> buffer;
  if (cache && NewBuffer(nodus_isolate::From(args.GetIsolate()), cache->data, cache->length).ToLocal(&buffer)) {
    args.GetReturnValue().Set(buffer);
  }
}

Local<Context> ContextOf(Isolate* isolate, Local<Value> sandbox) {
  Local<Context> main = nodus_isolate::From(isolate)->Context();
  if (sandbox->IsUndefined()) return main;
  Local<Value> global;
  if (!sandbox->IsObject() || !sandbox.As<Object>()->GetPrivate(main, GlobalKey(isolate)).ToLocal(&global) ||
      !global->IsObject()) {
    return {};
  }
  return global.As<Object>()->GetCreationContextChecked(isolate);
}

// adoptSource(bytes) returns their text. Nothing may change the bytes afterwards, since the string may share them.
NODUS_NATIVE(script, adoptSource) {
  NODUS_REQUIRE(args[0]->IsUint8Array());
  Isolate* isolate = args.GetIsolate();
  std::shared_ptr<BackingStore> store = args[0].As<Uint8Array>()->Buffer()->GetBackingStore();
  Bytes bytes = BytesOf(args[0]);
  if (bytes.size > static_cast<size_t>(String::kMaxLength)) return ThrowStringTooLong(isolate);
  if (bytes.size == 0) return args.GetReturnValue().SetEmptyString();
  std::string_view utf8(bytes.data, bytes.size);
  MaybeLocal<String> text = IsAscii(utf8) ? String::NewExternalOneByte(isolate, new AsciiSource(store, bytes))
                                          : WideSource::Decode(isolate, utf8);
  args.GetReturnValue().Set(text.ToLocalChecked());
}

// compileFunction(...common, parameters, scopes)
NODUS_NATIVE(script, compileFunction) {
  Isolate* isolate = args.GetIsolate();
  LocalVector<String> parameters(isolate);
  LocalVector<Object> scopes(isolate);
  NODUS_REQUIRE(Compilation::Accepts(args) && ReadList(isolate, args[kFirstExtra], &Value::IsString, &parameters) &&
                ReadList(isolate, args[kFirstExtra + 1], &Value::IsObject, &scopes));
  Compilation compilation(args, false);
  Local<Function> function;
  if (ScriptCompiler::CompileFunction(ContextOf(isolate, args[kSandbox]), compilation.source(), parameters.size(),
                                      parameters.data(), scopes.size(), scopes.data(), compilation.options())
          .ToLocal(&function)) {
    compilation.Return(function, function->GetScriptOrigin().SourceMapUrl());
  }
}

// compile(...common) gives a script that can run in any context. A syntax error belongs to the sandbox's.
NODUS_NATIVE(script, compile) {
  NODUS_REQUIRE(Compilation::Accepts(args));
  Isolate* isolate = args.GetIsolate();
  Compilation compilation(args, false);
  Local<UnboundScript> script;
  {
    Context::Scope scope(ContextOf(isolate, args[kSandbox]));
    if (!ScriptCompiler::CompileUnboundScript(isolate, compilation.source(), compilation.options()).ToLocal(&script)) {
      return;
    }
  }
  Local<Object> handle;
  if (NewHandle(isolate, kScriptHandle, script).ToLocal(&handle)) {
    compilation.Return(handle, script->GetSourceMappingURL(), script->GetSourceURL());
  }
}

// codeCache(compiled) takes what compile or compileFunction gave.
NODUS_NATIVE(script, codeCache) {
  if (args[0]->IsFunction())
    return ReturnCache(args, ScriptCompiler::CreateCodeCacheForFunction(args[0].As<Function>()));
  NODUS_REQUIRE(IsHandle(args.GetIsolate(), kScriptHandle, args[0]));
  ReturnCache(args, ScriptCompiler::CreateCodeCache(ScriptOf(args[0])));
}

NODUS_NATIVE(script, cacheVersionTag) { args.GetReturnValue().Set(ScriptCompiler::CachedDataVersionTag()); }

// run(script, sandbox, timeout, breakOnSigint, onError) calls onError(error, location) before an error leaves.
NODUS_NATIVE(script, run) {
  Isolate* isolate = args.GetIsolate();
  Local<Context> context = ContextOf(isolate, args[1]);
  NODUS_REQUIRE(IsHandle(isolate, kScriptHandle, args[0]) && !context.IsEmpty());
  TryCatch caught(isolate);
  auto run = [&] { return ScriptOf(args[0])->BindToCurrentContext()->Run(context); };
  Local<Value> result;
  if (RunWatched(context, args[2], args[3], run).ToLocal(&result)) return args.GetReturnValue().Set(result);
  if (caught.HasTerminated() || !caught.HasCaught()) return;
  if (args[4]->IsFunction()) {
    Local<Value> details[] = {caught.Exception(), Locate(isolate, caught.Message())};
    TryCatch ignored(isolate);
    std::ignore = args[4].As<Function>()->Call(isolate->GetCurrentContext(), Undefined(isolate), 2, details);
  }
  caught.ReThrow();
}

}  // namespace nodus
