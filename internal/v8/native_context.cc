// Natives that make and measure contexts.
#include "compile.h"
#include "sandbox.h"

namespace nodus {
namespace {

// V8 keeps promise hooks by context.
struct PromiseHooks : NativeState {
  void Apply(Isolate* isolate, Local<Context> context) {
    context->SetPromiseHooks(hooks[0].Get(isolate), hooks[1].Get(isolate), hooks[2].Get(isolate),
                             hooks[3].Get(isolate));
  }

  Global<Function> hooks[4];
  std::vector<Global<Context>> contexts;  // weak
};

// A queue must outlive its context, and the collector frees the two in no set order. So queues are kept and reused.
struct MicrotaskQueues : NativeState {
  MicrotaskQueue* Take(Isolate* isolate) {
    for (Entry& entry : entries) {
      if (entry.context.IsEmpty()) return (taken = &entry)->queue.get();
    }
    taken = &entries.emplace_back(Entry{MicrotaskQueue::New(isolate, MicrotasksPolicy::kExplicit), {}});
    return taken->queue.get();
  }

  void GiveTo(Isolate* isolate, Local<Context> context) {
    taken->context.Reset(isolate, context);
    taken->context.SetWeak();
  }

  struct Entry {
    std::unique_ptr<MicrotaskQueue> queue;
    Global<Context> context;
  };
  std::vector<Entry> entries;
  Entry* taken = nullptr;
};

bool AllowsWasm(Local<Context> context, Local<String>) {
  return context->GetNumberOfEmbedderDataFields() < kContextFields ||
         !context->GetEmbedderDataV2(kForbidsWasmField).As<Value>()->IsTrue();
}

// Gives a context the promise hooks that are set, now and later.
void FollowPromiseHooks(Local<Context> context) {
  Isolate* isolate = Isolate::GetCurrent();
  auto& state = nodus_isolate::From(isolate)->State<PromiseHooks>();
  if (state.contexts.size() == state.contexts.capacity()) {
    std::erase_if(state.contexts, [](const Global<Context>& each) { return each.IsEmpty(); });
  }
  state.contexts.emplace_back(isolate, context).SetWeak();
  state.Apply(isolate, context);
}

}  // namespace

// setPromiseHooks(init, before, after, settled) takes a function or undefined for each.
NODUS_NATIVE(context, setPromiseHooks) {
  Isolate* isolate = args.GetIsolate();
  nodus_isolate* self = nodus_isolate::From(isolate);
  auto& state = self->State<PromiseHooks>();
  for (int i = 0; i < 4; i++)
    state.hooks[i].Reset(isolate, args[i]->IsFunction() ? args[i].As<Function>() : Local<Function>());
  state.Apply(isolate, self->Context());
  for (const Global<Context>& context : state.contexts) {
    if (!context.IsEmpty()) state.Apply(isolate, context.Get(isolate));
  }
}

// create(sandbox, allowStrings, allowWasm, ownMicrotasks) returns the new global object.
// Without a sandbox it is an ordinary one, and stands for the context itself.
NODUS_NATIVE(context, create) {
  Isolate* isolate = args.GetIsolate();
  nodus_isolate* self = nodus_isolate::From(isolate);
  bool mirrors = args[0]->IsObject();
  auto* queues = args[3]->IsTrue() ? &self->State<MicrotaskQueues>() : nullptr;
  Local<Context> context = Context::New(isolate, nullptr, mirrors ? MirrorTemplate(isolate) : Local<ObjectTemplate>(),
                                        {}, {}, queues ? queues->Take(isolate) : nullptr);
  if (context.IsEmpty()) {
    if (!isolate->IsExecutionTerminating())
      Throw(isolate, Exception::RangeError, "ERR_CONTEXT_NOT_INITIALIZED", "The context could not be made");
    return;
  }
  if (queues) queues->GiveTo(isolate, context);
  context->SetSecurityToken(self->Context()->GetSecurityToken());
  context->AllowCodeGenerationFromStrings(args[1]->IsTrue() && self->Context()->IsCodeGenerationFromStringsAllowed());
  context->SetEmbedderDataV2(kForbidsWasmField, Boolean::New(isolate, !args[2]->IsTrue()));
  if (!args[2]->IsTrue()) isolate->SetAllowWasmCodeGenerationCallback(AllowsWasm);
  Local<Object> sandbox = mirrors ? args[0].As<Object>() : context->Global();
  if (mirrors) context->SetEmbedderDataV2(kSandboxField, sandbox);
  FollowPromiseHooks(context);
  if (sandbox->SetPrivate(self->Context(), GlobalKey(isolate), context->Global()).IsJust()) {
    args.GetReturnValue().Set(context->Global());
  }
}

// objectPrototype(global) returns the Object.prototype of a context, whatever its sandbox holds.
NODUS_NATIVE(context, objectPrototype) {
  NODUS_REQUIRE(args[0]->IsObject());
  Context::Scope scope(args[0].As<Object>()->GetCreationContextChecked(args.GetIsolate()));
  args.GetReturnValue().Set(Object::New(args.GetIsolate())->GetPrototypeV2());
}

NODUS_NATIVE(context, isContext) {
  args.GetReturnValue().Set(args[0]->IsObject() && !ContextOf(args.GetIsolate(), args[0]).IsEmpty());
}

// measure(detailed, eager) returns a promise of the memory that contexts use.
NODUS_NATIVE(context, measure) {
  Isolate* isolate = args.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  Local<Promise::Resolver> resolver;
  if (!Promise::Resolver::New(context).ToLocal(&resolver)) return;
  auto mode = args[0]->IsTrue() ? MeasureMemoryMode::kDetailed : MeasureMemoryMode::kSummary;
  isolate->MeasureMemory(MeasureMemoryDelegate::Default(isolate, context, resolver, mode),
                         args[1]->IsTrue() ? MeasureMemoryExecution::kEager : MeasureMemoryExecution::kDefault);
  args.GetReturnValue().Set(resolver->GetPromise());
}

}  // namespace nodus
