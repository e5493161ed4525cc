// The life of an isolate: made bare or from a snapshot, bootstrapped, snapshotted, freed.
#include "isolate.h"

#include <sys/resource.h>

#include <algorithm>
#include <cstring>

#include "allocator.h"
#include "platform.h"
#include "wire.h"

namespace nodus {
namespace {

std::vector<void (*)(nodus_isolate*)>& Setups() {
  static std::vector<void (*)(nodus_isolate*)> setups;
  return setups;
}

// The C++ addresses that a snapshot may mention, in an order that is fixed by the executable.
const intptr_t* ExternalReferences() {
  static const intptr_t* references = [] {
    auto* list = new intptr_t[Natives().size() + 1]();
    for (size_t i = 0; i < Natives().size(); i++) list[i] = reinterpret_cast<intptr_t>(Natives()[i]->callback);
    return list;
  }();
  return references;
}

// Threads get their stack size from RLIMIT_STACK. V8's default needs 2 MiB of it.
void FitStackLimit(Isolate* isolate, size_t wanted) {
  constexpr size_t kThreadStackWithoutLimit = 2 << 20;
  rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) != 0) return;
  size_t available = (limit.rlim_cur == RLIM_INFINITY ? kThreadStackWithoutLimit : limit.rlim_cur) / 2;
  if (wanted == 0 && available >= 1 << 20) return;
  constexpr size_t kLeastToStart = 96 << 10;
  size_t size = std::min(wanted == 0 ? available : std::max(wanted, kLeastToStart), available);
  isolate->SetStackLimit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - size);
}

ResourceConstraints ConstraintsOf(const nodus_isolate_options& options) {
  const nodus_limits& limits = options.limits;
  ResourceConstraints constraints;
  if (limits.heap > 0) {
    constraints.ConfigureDefaultsFromHeapSize(0, limits.heap);
  } else if (options.physical_memory > 0) {
    constraints.ConfigureDefaults(options.physical_memory, 0);
    // V8 allows at least 256 MiB, so a small container would be killed before the heap was full.
    size_t share = options.physical_memory / 4 * 3;
    constraints.set_max_old_generation_size_in_bytes(std::min(constraints.max_old_generation_size_in_bytes(), share));
  }
  // Running out of heap while the snapshot is read would abort the process.
  constexpr size_t kLeastOldGeneration = 4 << 20;
  if (limits.old_generation > 0) {
    constraints.set_max_old_generation_size_in_bytes(std::max(limits.old_generation, kLeastOldGeneration));
  }
  if (limits.young_generation > 0) constraints.set_max_young_generation_size_in_bytes(limits.young_generation);
  if (limits.code_range > 0) constraints.set_code_range_size_in_bytes(limits.code_range);
  return constraints;
}

void AdoptHooks(nodus_isolate* self, Local<Object> hooks) {
  self->hooks.Reset(self->v8, hooks);
  Local<Value> flag = hooks->Get(self->Context(), Key(self->v8, "ticksPending")).ToLocalChecked();
  self->ticks_pending = reinterpret_cast<int32_t*>(BytesOf(flag).data);
}

Local<Object> NewHooks(nodus_isolate* self) {
  Context::Scope scope(self->Context());
  Local<Object> hooks = Object::New(self->v8);
  Local<Value> flag = Int32Array::New(ArrayBuffer::New(self->v8, sizeof(int32_t)), 0, 1);
  hooks->Set(self->Context(), Key(self->v8, "ticksPending"), flag).Check();
  return hooks;
}

void DropHandles(nodus_isolate* self) {
  self->tasks->Close();
  self->allocator->StopWatching();
  self->result.reset();
  self->states.clear();
  self->slots.clear();
  self->hook_cache.clear();
  self->hooks.Reset();
  self->context.Reset();
}

// Of those made from a snapshot.
std::atomic<int> live_isolates = 0;

// V8 drops its read-only heap with the last isolate, and takes milliseconds to read and seed it again for the next.
// So before the last goes, an isolate that is never used takes its place.
void KeepReadOnlyHeap(nodus_isolate* last) {
  [[maybe_unused]] static Isolate* keeper = [last] {
    Isolate::CreateParams params;
    params.array_buffer_allocator = ArrayBuffer::Allocator::NewDefaultAllocator();
    params.external_references = ExternalReferences();
    params.snapshot_blob = new StartupData(last->snapshot);
    return Isolate::New(params);
  }();
}

void Dispose(nodus_isolate* self) {
  for (Reader events(self, &self->exchange.events, 0); !events.AtEnd();) events.Skip(1);
  if (self->creator) {
    self->creator.reset();
  } else {
    self->v8->Exit();
    if (--live_isolates == 0) KeepReadOnlyHeap(self);
  }
  // In three steps, so that a new isolate at the same address cannot lose its registration.
  self->v8->Deinitialize();
  UnregisterIsolate(self->v8);
  Isolate::Free(self->v8);
  free(self->exchange.values.data);
  free(self->exchange.events.data);
  delete self;
}

}  // namespace

std::vector<const Native*>& Natives() {
  static std::vector<const Native*> natives;
  return natives;
}

Native::Native(const char* group, const char* name, FunctionCallback callback)
    : group(group), name(name), callback(callback) {
  Natives().push_back(this);
}

IsolateSetup::IsolateSetup(void (*setup)(nodus_isolate*)) { Setups().push_back(setup); }

void Throw(Isolate* isolate, ErrorType type, const char* code, const char* message) {
  Local<Object> error = type(Key(isolate, message), {}).As<Object>();
  if (error->CreateDataProperty(isolate->GetCurrentContext(), Key(isolate, "code"), Key(isolate, code)).IsJust()) {
    isolate->ThrowException(error);
  }
}

void ThrowStringTooLong(Isolate* isolate) {
  Throw(isolate, Exception::Error, "ERR_STRING_TOO_LONG", "Cannot create a string longer than 0x1fffffe8 characters");
}

}  // namespace nodus

using namespace nodus;

uint32_t nodus_isolate::NewSlot() {
  if (free_slots.empty()) {
    slots.emplace_back();
    slots.back().generation = 1;
    return slots.size() - 1;
  }
  uint32_t slot = free_slots.back();
  free_slots.pop_back();
  return slot;
}

// A pin has one owner and is freed with generation 0; a handle may be released twice.
void nodus_isolate::FreeSlot(uint32_t index, uint64_t generation) {
  Slot& slot = slots[index];
  if (generation != 0 && generation != slot.generation) return;
  slot.value.Reset();
  slot.async_context.Reset();
  slot.pin.reset();
  slot.generation++;
  free_slots.push_back(index);
}

MaybeLocal<Value> nodus_isolate::CallHook(const char* name, std::initializer_list<Local<Value>> args) {
  if (terminated) {
    v8->TerminateExecution();
    return {};
  }
  Global<Function>& cached = hook_cache[name];
  if (cached.IsEmpty()) {
    Local<Value> hook;
    if (!hooks.Get(v8)->Get(Context(), Key(v8, name)).ToLocal(&hook)) return {};
    if (!hook->IsFunction()) {
      v8->ThrowError(String::Concat(v8, Key(v8, "The library has no hook named "), Key(v8, name)));
      return {};
    }
    cached.Reset(v8, hook.As<Function>());
  }
  return cached.Get(v8)->Call(Context(), Undefined(v8), args.size(), const_cast<Local<Value>*>(args.begin()));
}

nodus_isolate* nodus_isolate_new(const nodus_isolate_options* options) {
  auto* self = new nodus_isolate();
  self->owner = options->owner;
  self->physical_memory = options->physical_memory;
  self->tasks = std::make_shared<TaskQueue>(options->wake_fd);
  self->exchange.woken = &self->tasks->woken;
  Isolate* isolate = self->v8 = Isolate::Allocate();
  RegisterIsolate(isolate, self->tasks);

  Isolate::CreateParams params;
  params.array_buffer_allocator_shared = self->allocator = std::make_shared<Allocator>(options->limits.heap);
  params.external_references = ExternalReferences();
  params.constraints = ConstraintsOf(*options);
  if (options->snapshot_size == 0) {
    self->creator = std::make_unique<SnapshotCreator>(isolate, params);
  } else {
    self->snapshot = {options->snapshot, static_cast<int>(options->snapshot_size)};
    params.snapshot_blob = &self->snapshot;
    Isolate::Initialize(isolate, params);
    isolate->Enter();
    live_isolates++;
  }
  isolate->SetData(nodus_isolate::kDataSlot, self);
  isolate->SetMicrotasksPolicy(MicrotasksPolicy::kExplicit);
  self->allocator->Watch(self);
  FitStackLimit(isolate, options->limits.stack);

  HandleScope handles(isolate);
  isolate->SetWasmStreamingCallback(StreamWasm);
  Local<Context> context = self->creator ? Context::New(isolate) : Context::FromSnapshot(isolate, 0).ToLocalChecked();
  self->context.Reset(isolate, context);
  AdoptHooks(self, self->creator ? NewHooks(self) : context->GetDataFromSnapshotOnce<Object>(0).ToLocalChecked());
  for (auto setup : Setups()) setup(self);
  return self;
}

void nodus_isolate_free(nodus_isolate* self) {
  DropHandles(self);
  Dispose(self);
}

nodus_exchange* nodus_isolate_exchange(nodus_isolate* self) { return &self->exchange; }

nodus_buffer nodus_snapshot(nodus_isolate* self) {
  {
    HandleScope handles(self->v8);
    // The default context is the bare one that node:vm gets.
    self->creator->SetDefaultContext(Context::New(self->v8));
    self->creator->AddData(self->Context(), self->hooks.Get(self->v8));
    self->creator->AddContext(self->Context());
    DropHandles(self);
  }
  StartupData blob = self->creator->CreateBlob(SnapshotCreator::FunctionCodeHandling::kKeep);
  size_t size = blob.raw_size;
  nodus_buffer copy = {static_cast<char*>(memcpy(malloc(size), blob.data, size)), size, size};
  delete[] blob.data;
  Dispose(self);
  return copy;
}

void nodus_release(nodus_isolate* self, uint32_t slot, uint64_t generation) { self->FreeSlot(slot, generation); }

void nodus_terminate(nodus_isolate* self) {
  self->terminated = true;
  self->v8->TerminateExecution();
}

bool nodus_heap_exhausted(nodus_isolate* self) { return self->heap_exhausted; }

bool nodus_has_background_work(nodus_isolate* self) { return self->v8->HasPendingBackgroundTasks(); }
