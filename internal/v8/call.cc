// Calls across the boundary: ops from JavaScript, and calls and events from Go.
#include <utility>

#include "allocator.h"
#include "numbers.h"
#include "platform.h"
#include "wire.h"

extern "C" int nodusRunOp(void* owner, uint32_t op, void* cells);

namespace nodus {
namespace {

// A buffer that one large value grew is not worth keeping.
constexpr size_t kMaxIdleCapacity = 4 << 20;

void Truncate(nodus_buffer* buffer, size_t size) {
  buffer->size = size;
  if (size == 0 && buffer->capacity > kMaxIdleCapacity) {
    free(buffer->data);
    *buffer = {};
  }
}

// The function's data is the op's descriptor: 16 bits of index, 4 of arity, then each argument's mode as a digit.
void RunOp(const Args& args) {
  nodus_isolate* self = nodus_isolate::From(args.GetIsolate());
  double data = 0;
  ReadNumber(args.Data(), &data);
  auto descriptor = static_cast<uint64_t>(data);
  int arity = (descriptor >> 16) & 15;
  uint64_t modes = descriptor >> 20;

  Frame frame(self);
  for (int i = 0; i < arity; i++, modes /= NODUS_MODE_COUNT) {
    if (!frame.Add(args[i], modes % NODUS_MODE_COUNT)) return;
  }
  if (self->terminated) return self->v8->TerminateExecution();
  nodus_buffer* values = &self->exchange.values;
  size_t start = values->size;
  bool threw = nodusRunOp(self->owner, descriptor & 0xffff, frame.Finish());
  if (values->size == start) return;

  Local<Value> result;
  bool read = Reader(self, values, start).Read().ToLocal(&result);
  Truncate(values, start);
  if (!read) return;
  if (threw) {
    self->v8->ThrowException(result);
  } else {
    args.GetReturnValue().Set(result);
  }
}

const Native run_op_reference("engine", nullptr, RunOp);

// Reads what to call: a function, or the name of a hook.
MaybeLocal<Function> ReadCallee(nodus_isolate* self, Reader* reader) {
  Local<Value> callee;
  if (!reader->Read().ToLocal(&callee)) return {};
  if (callee->IsString() && !self->hooks.Get(self->v8)->Get(self->Context(), callee).ToLocal(&callee)) return {};
  if (callee->IsFunction()) return callee.As<Function>();
  Throw(self->v8, Exception::TypeError, "ERR_INVALID_ARG_TYPE", "The value called from Go is not a function");
  return {};
}

// Leaves a call's result, or its exception, where Go reads it.
nodus_status Conclude(nodus_isolate* self, MaybeLocal<Value> outcome, int mode, TryCatch& caught) {
  auto frame = std::make_unique<Frame>(self);
  Local<Value> value;
  bool returned = outcome.ToLocal(&value) && frame->Add(value, mode);
  self->allocator->Enforce();
  if (self->terminated || caught.HasTerminated()) return NODUS_TERMINATED;
  if (!returned) {
    frame = std::make_unique<Frame>(self);
    frame->Add(caught.Exception(), NODUS_MODE_HANDLE);
  }
  self->exchange.result = frame->Finish();
  self->result = std::move(frame);
  return returned ? NODUS_RETURNED : NODUS_THREW;
}

void RunEvent(nodus_isolate* self, Reader* reader, const nodus_cell& event) {
  Isolate* isolate = self->v8;
  HandleScope handles(isolate);
  nodus_cell target = reader->Peek();
  Local<Data> async_context = Undefined(isolate);
  if (target.kind == NODUS_HANDLE) {
    const Slot& slot = self->slots[target.slot];
    // An earlier event of this batch may have closed what this one is about.
    if (slot.generation != target.size) return reader->Skip(event.size + 1);
    if (!slot.async_context.IsEmpty()) async_context = slot.async_context.Get(isolate);
  }

  TryCatch caught(isolate);
  Local<Function> callee;
  LocalVector<Value> args(isolate);
  bool found = ReadCallee(self, reader).ToLocal(&callee);
  if (!found) reader->Skip(event.size);
  bool ready = found && reader->ReadAll(event.size, &args);
  if (event.type & NODUS_EVENT_LAST) self->FreeSlot(target.slot, target.size);

  isolate->SetContinuationPreservedEmbedderDataV2(async_context);
  if (!ready) self->ReportUncaught(caught);
  while (ready && callee->Call(self->Context(), Undefined(isolate), args.size(), args.data()).IsEmpty()) {
    self->ReportUncaught(caught);
    ready = (event.type & NODUS_EVENT_RESUME) && !self->terminated;
  }
  isolate->SetContinuationPreservedEmbedderDataV2(Undefined(isolate));
  self->Drain();
}

}  // namespace

// makeOp(descriptor, name) returns the JavaScript face of a Go op.
NODUS_NATIVE(engine, makeOp) {
  NODUS_REQUIRE(args[0]->IsNumber() && args[1]->IsString());
  Local<Function> op;
  Local<Context> context = args.GetIsolate()->GetCurrentContext();
  if (!Function::New(context, RunOp, args[0], 0, ConstructorBehavior::kThrow).ToLocal(&op)) return;
  op->SetName(args[1].As<String>());
  args.GetReturnValue().Set(op);
}

// group(name) returns the natives of that group. The bootstrap script gets it as `native`.
NODUS_NATIVE(engine, group) {
  Isolate* isolate = args.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  String::Utf8Value wanted(isolate, args[0]);
  NODUS_REQUIRE(*wanted);
  Local<Object> group = Object::New(isolate);
  for (const Native* native : Natives()) {
    if (!native->name || std::string_view(native->group) != *wanted) continue;
    Local<Function> function;
    if (!Function::New(context, native->callback, {}, 0, ConstructorBehavior::kThrow).ToLocal(&function)) return;
    Local<String> name = Key(isolate, native->name);
    function->SetName(name);
    if (group->CreateDataProperty(context, name, function).IsNothing()) return;
  }
  args.GetReturnValue().Set(group);
}

}  // namespace nodus

using namespace nodus;

void nodus_isolate::Drain() {
  if (terminated) return;
  if (!*ticks_pending) v8->PerformMicrotaskCheckpoint();
  if (*ticks_pending && !terminated) {
    TryCatch caught(v8);
    if (CallHook("drainTicks", {}).IsEmpty()) ReportUncaught(caught);
  }
}

void nodus_isolate::ReportUncaught(TryCatch& caught) {
  if (terminated || !caught.HasCaught() || caught.HasTerminated()) return;
  Local<Value> error = caught.Exception();
  Local<Value> location = Locate(v8, caught.Message());
  caught.Reset();
  // The hook catches what handlers throw. If it fails all the same, nothing is left to report to.
  if (CallHook("uncaught", {error, location}).IsEmpty()) nodus_terminate(this);
}

nodus_status nodus_bootstrap(nodus_isolate* self, const char* source, size_t size) {
  Entry entry(self);
  Isolate* isolate = self->v8;
  Local<Context> context = self->Context();
  TryCatch caught(isolate);
  Local<String> names[] = {Key(isolate, "native"), Key(isolate, "hooks")};
  Local<Value> args[] = {Function::New(context, engine_group).ToLocalChecked(), self->hooks.Get(isolate)};
  ScriptCompiler::Source script(String::NewFromUtf8(isolate, source, NewStringType::kNormal, size).ToLocalChecked(),
                                ScriptOrigin(Key(isolate, "node:internal/bootstrap/realm")));
  Local<Function> body;
  MaybeLocal<Value> outcome;
  if (ScriptCompiler::CompileFunction(context, &script, 2, names, 0, nullptr, ScriptCompiler::kEagerCompile)
          .ToLocal(&body)) {
    outcome = body->Call(context, Undefined(isolate), 2, args);
  }
  return Conclude(self, outcome, NODUS_MODE_PLAIN, caught);
}

nodus_status nodus_call(nodus_isolate* self, size_t offset, size_t argc, int mode) {
  Entry entry(self);
  TryCatch caught(self->v8);
  Reader reader(self, &self->exchange.values, offset);
  Local<Function> callee;
  LocalVector<Value> args(self->v8);
  bool found = !self->terminated && ReadCallee(self, &reader).ToLocal(&callee);
  bool ready = found && reader.ReadAll(argc + 1, &args);
  while (!reader.AtEnd()) reader.Skip(1);
  Truncate(&self->exchange.values, offset);
  MaybeLocal<Value> outcome;
  if (ready) outcome = callee->Call(self->Context(), args[0], argc, args.data() + 1);
  return Conclude(self, outcome, mode, caught);
}

nodus_status nodus_dispatch(nodus_isolate* self) {
  Entry entry(self);
  // Events that these events cause go to a fresh queue.
  nodus_buffer batch = std::exchange(self->exchange.events, {});
  Reader reader(self, &batch, 0);
  while (!reader.AtEnd()) {
    if (self->terminated) {
      reader.Skip(1);
      continue;
    }
    nodus_cell cell = reader.Next();
    if (cell.kind == NODUS_RELEASE) {
      self->FreeSlot(cell.slot, cell.size);
    } else {
      RunEvent(self, &reader, cell);
    }
  }
  Truncate(&batch, 0);
  if (self->exchange.events.data) {
    free(batch.data);
  } else {
    self->exchange.events = batch;
  }
  self->allocator->Enforce();
  self->allocator->AtSafePoint();
  // WeakRef targets are kept only until the job that touched them ends.
  self->v8->ClearKeptObjects();
  return self->terminated ? NODUS_TERMINATED : NODUS_RETURNED;
}

double nodus_pump(nodus_isolate* self) {
  Entry entry(self);
  double wait_ms = -1;
  while (!self->terminated) {
    std::unique_ptr<Task> task = self->tasks->Pop(&wait_ms);
    if (!task) break;
    HandleScope handles(self->v8);
    task->Run();
    self->Drain();
  }
  return wait_ms;
}
