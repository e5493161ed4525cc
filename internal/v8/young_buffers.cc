#include "young_buffers.h"

#include <utility>

namespace nodus {
namespace {

// V8 collects by itself before this.
constexpr size_t kLargestBudget = 128 << 20;

// V8 takes a request for a minor collection only under --expose-gc, or through the function that this flag exposes.
// A context that the program never sees provides that function.
struct Collector : NativeState {
  bool Make(Isolate* isolate) {
    const char* name = "v8/gc";
    ExtensionConfiguration extensions(1, &name);
    Local<Context> context = Context::New(isolate, &extensions);
    if (context.IsEmpty()) return false;
    Context::Scope scope(context);
    Local<Value> found;
    if (!context->Global()->Get(context, Key(isolate, "gc")).ToLocal(&found) || !found->IsFunction()) return false;
    Local<Name> key = Key(isolate, "type");
    Local<Value> value = Key(isolate, "minor");
    options.Reset(isolate, Object::New(isolate, Null(isolate), &key, &value, 1));
    gc.Reset(isolate, found.As<Function>());
    return true;
  }

  // The function is V8's own C++, so this runs no JavaScript.
  void Run(Isolate* isolate) {
    HandleScope handles(isolate);
    Local<Value> argument = options.Get(isolate);
    Local<Function> function = gc.Get(isolate);
    std::ignore = function->Call(function->GetCreationContextChecked(isolate), Undefined(isolate), 1, &argument);
  }

  Global<Function> gc;
  Global<Object> options;
};

}  // namespace

// After a failure, the collection stays due and none is asked for again.
void YoungBuffers::Prepare(nodus_isolate* self) {
  prepared_ = true;
  if (self->creator || self->terminated) return;
  HandleScope handles(self->v8);
  TryCatch caught(self->v8);
  if (self->State<Collector>().Make(self->v8)) Collect(self);
  if (caught.HasTerminated() || self->terminated) self->v8->TerminateExecution();
}

void YoungBuffers::Request(nodus_isolate* self) {
  due_ = true;
  if (!prepared_) return;
  self->v8->RequestInterrupt(
      [](Isolate* isolate, void* data) { static_cast<YoungBuffers*>(data)->Collect(nodus_isolate::From(isolate)); },
      this);
}

void YoungBuffers::Collect(nodus_isolate* self) {
  auto start = std::chrono::steady_clock::now();
  self->State<Collector>().Run(self->v8);
  auto end = std::chrono::steady_clock::now();

  bool was_slow = (end - start) * 4 > start - std::exchange(last_end_, end);
  bool many_survive = least_ > least_before_ && least_ - least_before_ > budget_ / 4;
  budget_ = std::clamp(was_slow || many_survive ? budget_ * 2 : budget_ - budget_ / 16, kLeastBudget, kLargestBudget);
  least_before_ = std::exchange(least_, SIZE_MAX);
  due_ = false;
}

}  // namespace nodus
