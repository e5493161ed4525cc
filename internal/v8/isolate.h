// What the shim's files share: the state of one isolate, and the way to declare a native.
#ifndef NODUS_ISOLATE_H_
#define NODUS_ISOLATE_H_

#include <v8.h>

#include <atomic>
#include <initializer_list>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shim.h"

namespace nodus {

using namespace v8;
using Args = FunctionCallbackInfo<Value>;

class Allocator;
class Frame;
class TaskQueue;

// A value or a backing store that Go holds by index.
struct Slot {
  Global<Value> value;
  Global<Data> async_context;  // what a function runs under when it is called as an event
  std::shared_ptr<BackingStore> pin;
  uint64_t generation = 0;
};

// Per-isolate state of a group of natives; see nodus_isolate::State.
struct NativeState {
  virtual ~NativeState() = default;
};

}  // namespace nodus

struct nodus_isolate {
  static constexpr uint32_t kDataSlot = 0;

  static nodus_isolate* From(v8::Isolate* isolate) { return static_cast<nodus_isolate*>(isolate->GetData(kDataSlot)); }

  v8::Local<v8::Context> Context() { return context.Get(v8); }

  // Calls hooks[name], a function that the library installed.
  v8::MaybeLocal<v8::Value> CallHook(const char* name, std::initializer_list<v8::Local<v8::Value>> args);

  // Takes a free slot. Slot 0 is never used.
  uint32_t NewSlot();
  void FreeSlot(uint32_t slot, uint64_t generation);

  // Runs ticks, then microtasks, until neither is left.
  void Drain();

  // Hands a caught exception to the program as an uncaught one.
  void ReportUncaught(v8::TryCatch& caught);

  // The isolate's one T, made on first use and destroyed before the isolate is.
  template <class T>
  T& State() {
    static const char key = 0;
    auto& state = states[&key];
    if (!state) state = std::make_unique<T>();
    return static_cast<T&>(*state);
  }

  v8::Isolate* v8 = nullptr;
  void* owner = nullptr;
  uint64_t physical_memory = 0;
  nodus_exchange exchange = {};
  v8::StartupData snapshot = {};
  std::unique_ptr<v8::SnapshotCreator> creator;
  std::shared_ptr<nodus::TaskQueue> tasks;
  std::shared_ptr<nodus::Allocator> allocator;

  v8::Global<v8::Context> context;
  v8::Global<v8::Object> hooks;
  std::unordered_map<const char*, v8::Global<v8::Function>> hook_cache;
  const int32_t* ticks_pending = nullptr;  // hooks.ticksPending[0]

  std::vector<nodus::Slot> slots{1};
  std::vector<uint32_t> free_slots;
  std::unique_ptr<nodus::Frame> result;
  std::unordered_map<const void*, std::unique_ptr<nodus::NativeState>> states;

  std::atomic<bool> terminated = false;
  bool heap_exhausted = false;
};

namespace nodus {

// Opens the scopes that a call from Go needs.
class Entry {
 public:
  explicit Entry(nodus_isolate* self) : handles_(self->v8), context_(self->Context()) {}

 private:
  HandleScope handles_;
  Context::Scope context_;
};

// A C++ function that the library reaches as native(group)[name]. Without a name, it is only made known to snapshots.
struct Native {
  Native(const char* group, const char* name, FunctionCallback callback);

  const char* group;
  const char* name;
  FunctionCallback callback;
};

std::vector<const Native*>& Natives();

// Declares a native; the function's body follows, with its arguments in `args`.
#define NODUS_NATIVE(group, name)                                                    \
  static void group##_##name(const nodus::Args& args);                               \
  static const nodus::Native group##_##name##_native(#group, #name, group##_##name); \
  static void group##_##name([[maybe_unused]] const nodus::Args& args)

// Leaves a native with a TypeError unless its arguments meet the condition.
#define NODUS_REQUIRE(condition)                                                               \
  do {                                                                                         \
    if (!(condition)) {                                                                        \
      return nodus::Throw(args.GetIsolate(), v8::Exception::TypeError, "ERR_INVALID_ARG_TYPE", \
                          "An argument has the wrong type or is out of range");                \
    }                                                                                          \
  } while (0)

// An internalized string, for a short name.
inline Local<String> Key(Isolate* isolate, std::string_view name) {
  return String::NewFromUtf8(isolate, name.data(), NewStringType::kInternalized, name.size()).ToLocalChecked();
}

using ErrorType = Local<Value> (*)(Local<String>, Local<Value>);
void Throw(Isolate* isolate, ErrorType type, const char* code, const char* message);
void ThrowStringTooLong(Isolate* isolate);

// V8's WasmStreamingCallback.
void StreamWasm(const Args& args);

// The bytes of a view or a buffer; valid until JavaScript next runs.
struct Bytes {
  char* data;
  size_t size;
};
Bytes BytesOf(Local<Value> view_or_buffer);

// A new Buffer with a copy of the bytes.
MaybeLocal<Value> NewBuffer(nodus_isolate* self, const void* data, size_t size);

// Where a message points, as [file, line, column, end column, source line].
Local<Value> Locate(Isolate* isolate, Local<Message> message);

// Installs the callbacks of one group of natives on each new isolate.
struct IsolateSetup {
  explicit IsolateSetup(void (*setup)(nodus_isolate*));
};

}  // namespace nodus

#endif  // NODUS_ISOLATE_H_
