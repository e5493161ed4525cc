// Natives that compile, link and run ES modules, and the callbacks behind import() and import.meta.
#include "compile.h"

namespace nodus {
namespace {

// Finds a module's handle when V8 calls back with the module alone. It keeps neither alive.
struct Handles : NativeState {
  struct Weak {
    Handles* owner;
    int hash;
    Global<Object> handle;
  };

  void Add(Isolate* isolate, Local<Module> module, Local<Object> handle) {
    int hash = module->GetIdentityHash();
    Weak& weak = by_hash.emplace(hash, Weak{this, hash, {isolate, handle}})->second;
    weak.handle.SetWeak(&weak, Forget, WeakCallbackType::kParameter);
  }

  static void Forget(const WeakCallbackInfo<Weak>& info) {
    auto& by_hash = info.GetParameter()->owner->by_hash;
    auto entry = by_hash.equal_range(info.GetParameter()->hash).first;
    while (&entry->second != info.GetParameter()) ++entry;
    by_hash.erase(entry);
  }

  std::unordered_multimap<int, Weak> by_hash;
};

Local<Module> ModuleOf(Local<Value> handle) { return handle.As<Object>()->GetInternalField(kPayload).As<Module>(); }

Local<Value> HandleOf(nodus_isolate* self, Local<Module> module) {
  for (auto [at, end] = self->State<Handles>().by_hash.equal_range(module->GetIdentityHash()); at != end; ++at) {
    Local<Object> handle = at->second.handle.Get(self->v8);
    if (ModuleOf(handle) == module) return handle;
  }
  return Undefined(self->v8);
}

MaybeLocal<Object> Wrap(Isolate* isolate, Local<Module> module) {
  Local<Object> handle;
  if (NewHandle(isolate, kModuleHandle, module).ToLocal(&handle)) {
    nodus_isolate::From(isolate)->State<Handles>().Add(isolate, module, handle);
  }
  return handle;
}

// The module of the first argument, if it has come as far as that status.
Local<Module> Subject(const Args& args, Module::Status least = Module::kUninstantiated) {
  if (!IsHandle(args.GetIsolate(), kModuleHandle, args[0]) || ModuleOf(args[0])->GetStatus() < least) return {};
  return ModuleOf(args[0]);
}

#define NODUS_MODULE(...)                      \
  Local<Module> module = Subject(__VA_ARGS__); \
  NODUS_REQUIRE(!module.IsEmpty())

// V8 lists attributes as a name and a value, followed by a position in static imports.
Local<Object> AttributesOf(Isolate* isolate, Local<FixedArray> list, int stride) {
  LocalVector<Name> names(isolate);
  LocalVector<Value> values(isolate);
  for (int i = 0; i < list->Length(); i += stride) {
    names.push_back(list->Get(i).As<Name>());
    values.push_back(list->Get(i + 1).As<Value>());
  }
  return Object::New(isolate, Null(isolate), names.data(), values.data(), names.size());
}

// What link() gave for one of a module's requests.
MaybeLocal<Object> LinkedHandle(Local<Context> context, size_t index, Local<Module> referrer) {
  Isolate* isolate = Isolate::GetCurrent();
  Local<Value> handle = HandleOf(nodus_isolate::From(isolate), referrer);
  Local<Value> links = handle->IsObject() ? handle.As<Object>()->GetInternalField(kLinks).As<Value>() : handle;
  Local<Value> linked;
  if (links->IsArray() && !links.As<Array>()->Get(context, index).ToLocal(&linked)) return {};
  if (!linked.IsEmpty() && IsHandle(isolate, kModuleHandle, linked)) return linked.As<Object>();
  Local<String> specifier = referrer->GetModuleRequests()->Get(index).As<ModuleRequest>()->GetSpecifier();
  std::string message = std::string("request for '") + *String::Utf8Value(isolate, specifier) +
                        "' can not be resolved on module '" + *String::Utf8Value(isolate, referrer->GetResourceName()) +
                        "' that is not linked";
  Throw(isolate, Exception::Error, "ERR_VM_MODULE_LINK_FAILURE", message.c_str());
  return {};
}

MaybeLocal<Module> ResolveModule(Local<Context> context, size_t index, Local<Module> referrer) {
  Local<Object> handle;
  if (!LinkedHandle(context, index, referrer).ToLocal(&handle)) return {};
  return ModuleOf(handle);
}

MaybeLocal<Object> ResolveSource(Local<Context> context, size_t index, Local<Module> referrer) {
  Local<Object> handle;
  Local<Value> source;
  if (!LinkedHandle(context, index, referrer).ToLocal(&handle) ||
      !nodus_isolate::From(Isolate::GetCurrent())->CallHook("moduleSource", {handle}).ToLocal(&source)) {
    return {};
  }
  return source.As<Object>();
}

MaybeLocal<Value> EvaluateSynthetic(Local<Context> context, Local<Module> module) {
  nodus_isolate* self = nodus_isolate::From(Isolate::GetCurrent());
  Local<Promise::Resolver> done;
  if (self->CallHook("evaluateSynthetic", {HandleOf(self, module)}).IsEmpty() ||
      !Promise::Resolver::New(context).ToLocal(&done) || done->Resolve(context, Undefined(self->v8)).IsNothing()) {
    return {};
  }
  return done->GetPromise();
}

void InitializeMeta(Local<Context>, Local<Module> module, Local<Object> meta) {
  nodus_isolate* self = nodus_isolate::From(Isolate::GetCurrent());
  self->CallHook("initializeMeta", {HandleOf(self, module), meta});
}

MaybeLocal<Promise> ImportInPhase(Local<Context> context, Local<Data> options, Local<Value> name,
                                  Local<String> specifier, ModuleImportPhase phase, Local<FixedArray> attributes) {
  nodus_isolate* self = nodus_isolate::From(Isolate::GetCurrent());
  Local<Value> id = Undefined(self->v8);
  if (options.As<FixedArray>()->Length() > 0) {
    id = options.As<FixedArray>()->Get(0).As<Value>();
  } else if (context != self->Context()) {
    // None of its scripts is running, so the context answers for the import.
    id = context->Global();
  }
  Local<Value> is_source = Boolean::New(self->v8, phase == ModuleImportPhase::kSource);
  Local<Value> promise;
  if (!self->CallHook("importDynamically", {id, name, specifier, AttributesOf(self->v8, attributes, 2), is_source})
           .ToLocal(&promise)) {
    return {};
  }
  if (context == self->Context()) return promise.As<Promise>();
  Local<Promise::Resolver> own;
  if (!Promise::Resolver::New(context).ToLocal(&own) || own->Resolve(context, promise).IsNothing()) return {};
  return own->GetPromise();
}

MaybeLocal<Promise> Import(Local<Context> context, Local<Data> options, Local<Value> name, Local<String> specifier,
                           Local<FixedArray> attributes) {
  return ImportInPhase(context, options, name, specifier, ModuleImportPhase::kEvaluation, attributes);
}

const IsolateSetup setup([](nodus_isolate* self) {
  if (self->creator) return;
  self->v8->SetHostImportModuleDynamicallyCallback(Import);
  self->v8->SetHostImportModuleWithPhaseDynamicallyCallback(ImportInPhase);
  self->v8->SetHostInitializeImportMetaObjectCallback(InitializeMeta);
});

}  // namespace

// compile(...common) gives a module of the sandbox's context.
NODUS_NATIVE(module, compile) {
  NODUS_REQUIRE(Compilation::Accepts(args));
  Isolate* isolate = args.GetIsolate();
  Compilation compilation(args, true);
  Context::Scope scope(ContextOf(isolate, args[kSandbox]));
  Local<Module> module;
  Local<Object> handle;
  if (ScriptCompiler::CompileModule(isolate, compilation.source(), compilation.options()).ToLocal(&module) &&
      Wrap(isolate, module).ToLocal(&handle)) {
    Local<UnboundModuleScript> script = module->GetUnboundModuleScript();
    compilation.Return(handle, script->GetSourceMappingURL(), script->GetSourceURL());
  }
}

// synthesize(name, exportNames, sandbox) gives a module whose exports are set by hand. The names must differ.
NODUS_NATIVE(module, synthesize) {
  Isolate* isolate = args.GetIsolate();
  LocalVector<String> names(isolate);
  Local<Context> context = ContextOf(isolate, args[2]);
  NODUS_REQUIRE(args[0]->IsString() && !context.IsEmpty() && ReadList(isolate, args[1], &Value::IsString, &names));
  Context::Scope scope(context);
  Local<Module> module =
      Module::CreateSyntheticModule(isolate, args[0].As<String>(), {names.data(), names.size()}, EvaluateSynthetic);
  Local<Object> handle;
  if (Wrap(isolate, module).ToLocal(&handle)) args.GetReturnValue().Set(handle);
}

NODUS_NATIVE(module, setExport) {
  NODUS_MODULE(args, Module::kInstantiated);
  NODUS_REQUIRE(module->IsSyntheticModule() && args[1]->IsString());
  std::ignore = module->SetSyntheticModuleExport(args.GetIsolate(), args[1].As<String>(), args[2]);
}

// requests(module, noAttributes) lists [specifier, attributes, whether in the source phase, offset] for each import.
// If noAttributes is an object, the imports that have none share it.
NODUS_NATIVE(module, requests) {
  NODUS_MODULE(args);
  Isolate* isolate = args.GetIsolate();
  Local<FixedArray> requests = module->GetModuleRequests();
  LocalVector<Value> list(isolate);
  for (int i = 0; i < requests->Length(); i++) {
    Local<ModuleRequest> request = requests->Get(i).As<ModuleRequest>();
    Local<FixedArray> attributes = request->GetImportAttributes();
    bool shares = attributes->Length() == 0 && args[1]->IsObject();
    Local<Value> fields[] = {request->GetSpecifier(),
                             shares ? args[1] : AttributesOf(isolate, attributes, 3).As<Value>(),
                             Boolean::New(isolate, request->GetPhase() == ModuleImportPhase::kSource),
                             Integer::New(isolate, request->GetSourceOffset())};
    list.push_back(Array::New(isolate, fields, std::size(fields)));
  }
  args.GetReturnValue().Set(Array::New(isolate, list.data(), list.size()));
}

// link(module, modules) answers its requests, in their order.
NODUS_NATIVE(module, link) {
  NODUS_MODULE(args);
  args[0].As<Object>()->SetInternalField(kLinks, args[1]);
}

// instantiate(module, sandbox)
NODUS_NATIVE(module, instantiate) {
  NODUS_MODULE(args);
  Local<Context> context = ContextOf(args.GetIsolate(), args[1]);
  NODUS_REQUIRE(!context.IsEmpty());
  if (module->GetStatus() == Module::kUninstantiated) {
    std::ignore = module->InstantiateModule(context, ResolveModule, ResolveSource);
  }
}

// evaluate(module, sandbox, timeout, breakOnSigint) returns a promise.
NODUS_NATIVE(module, evaluate) {
  NODUS_MODULE(args, Module::kInstantiated);
  Local<Context> context = ContextOf(args.GetIsolate(), args[1]);
  NODUS_REQUIRE(!context.IsEmpty() && module->GetStatus() != Module::kEvaluating);
  Local<Value> promise;
  if (RunWatched(context, args[2], args[3], [&] { return module->Evaluate(context); }).ToLocal(&promise)) {
    args.GetReturnValue().Set(promise);
  }
}

NODUS_NATIVE(module, status) {
  NODUS_MODULE(args);
  args.GetReturnValue().Set(module->GetStatus());
}

NODUS_NATIVE(module, exception) {
  NODUS_MODULE(args, Module::kErrored);
  args.GetReturnValue().Set(module->GetException());
}

NODUS_NATIVE(module, namespaceOf) {
  NODUS_MODULE(args, Module::kInstantiated);
  args.GetReturnValue().Set(module->GetModuleNamespace());
}

NODUS_NATIVE(module, isGraphAsync) {
  NODUS_MODULE(args, Module::kInstantiated);
  args.GetReturnValue().Set(module->IsGraphAsync());
}

NODUS_NATIVE(module, hasTopLevelAwait) {
  NODUS_MODULE(args);
  args.GetReturnValue().Set(module->HasTopLevelAwait());
}

// stalledAwaits(module) locates each top-level await that the module's graph still waits at.
NODUS_NATIVE(module, stalledAwaits) {
  NODUS_MODULE(args, Module::kInstantiated);
  Isolate* isolate = args.GetIsolate();
  LocalVector<Value> places(isolate);
  if (module->IsSourceTextModule()) {
    auto stalled = module->GetStalledTopLevelAwaitMessages(isolate);
    for (Local<Message> message : stalled.second) places.push_back(Locate(isolate, message));
  }
  args.GetReturnValue().Set(Array::New(isolate, places.data(), places.size()));
}

// keepScript(module) holds on to a module's code, which V8 no longer gives out once the module has run.
NODUS_NATIVE(module, keepScript) {
  NODUS_MODULE(args);
  NODUS_REQUIRE(module->IsSourceTextModule() && module->GetStatus() < Module::kEvaluating);
  args[0].As<Object>()->SetInternalField(kScript, module->GetUnboundModuleScript());
}

// codeCache(module) follows keepScript.
NODUS_NATIVE(module, codeCache) {
  NODUS_MODULE(args);
  Local<Data> script = args[0].As<Object>()->GetInternalField(kScript);
  NODUS_REQUIRE(!script->IsValue());
  ReturnCache(args, ScriptCompiler::CreateCodeCache(script.As<UnboundModuleScript>()));
}

}  // namespace nodus
