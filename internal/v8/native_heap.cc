// Natives that report on the heap and its collections, and set V8's flags.
#include <v8-profiler.h>

#include <chrono>
#include <utility>

#include "wrapped.h"

namespace nodus {
namespace {

Local<Value> Numbers(Isolate* isolate, const std::vector<double>& numbers) {
  LocalVector<Value> values(isolate);
  for (double number : numbers) values.push_back(Number::New(isolate, number));
  return Array::New(isolate, values.data(), values.size());
}

template <class... Size>
void Append(std::vector<double>* out, Size... sizes) {
  (out->push_back(static_cast<double>(sizes)), ...);
}

// The heap's figures, then four for each space. lib/internal/v8/statistics.js names them.
void Measure(Isolate* isolate, std::vector<double>* out) {
  HeapStatistics h;
  isolate->GetHeapStatistics(&h);
  Append(out, h.total_heap_size(), h.total_heap_size_executable(), h.total_physical_size(), h.total_available_size(),
         h.used_heap_size(), h.heap_size_limit(), h.malloced_memory(), h.peak_malloced_memory(), h.does_zap_garbage(),
         h.number_of_native_contexts(), h.number_of_detached_contexts(), h.total_global_handles_size(),
         h.used_global_handles_size(), h.external_memory(), h.total_allocated_bytes());
  for (size_t i = 0; i < isolate->NumberOfHeapSpaces(); i++) {
    HeapSpaceStatistics s;
    isolate->GetHeapSpaceStatistics(&s, i);
    Append(out, s.space_size(), s.space_used_size(), s.space_available_size(), s.physical_space_size());
  }
}

// Records each collection as its type, its microseconds, and the heap before and after it.
class CollectionLog {
 public:
  explicit CollectionLog(Isolate* isolate) : isolate_(isolate) {
    isolate->AddGCPrologueCallback(OnStart, this);
    isolate->AddGCEpilogueCallback(OnEnd, this);
  }

  ~CollectionLog() { Stop(); }

  std::vector<std::vector<double>> Stop() {
    if (Isolate* isolate = std::exchange(isolate_, nullptr)) {
      isolate->RemoveGCPrologueCallback(OnStart, this);
      isolate->RemoveGCEpilogueCallback(OnEnd, this);
    }
    return std::move(records_);
  }

 private:
  static void OnStart(Isolate* isolate, GCType type, GCCallbackFlags, void* data) {
    auto* log = static_cast<CollectionLog*>(data);
    if (!log->current_.empty()) return;
    Append(&log->current_, type, 0);
    Measure(isolate, &log->current_);
    log->started_ = std::chrono::steady_clock::now();
  }

  static void OnEnd(Isolate* isolate, GCType type, GCCallbackFlags, void* data) {
    auto* log = static_cast<CollectionLog*>(data);
    if (log->current_.empty() || log->current_[0] != static_cast<double>(type)) return;
    log->current_[1] =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - log->started_).count();
    Measure(isolate, &log->current_);
    log->records_.push_back(std::exchange(log->current_, {}));
  }

  Isolate* isolate_;
  std::chrono::steady_clock::time_point started_;
  std::vector<double> current_;
  std::vector<std::vector<double>> records_;
};

class InheritsFrom final : public QueryObjectPredicate {
 public:
  explicit InheritsFrom(Local<Value> prototype) : prototype_(prototype) {}

  bool Filter(Local<Object> object) override {
    for (Local<Value> link = object->GetPrototypeV2(); link->IsObject(); link = link.As<Object>()->GetPrototypeV2()) {
      if (link == prototype_) return true;
      if (link->IsProxy()) break;
    }
    return false;
  }

 private:
  Local<Value> prototype_;
};

}  // namespace

NODUS_NATIVE(heap, measure) {
  std::vector<double> figures;
  Measure(args.GetIsolate(), &figures);
  args.GetReturnValue().Set(Numbers(args.GetIsolate(), figures));
}

NODUS_NATIVE(heap, spaceNames) {
  Isolate* isolate = args.GetIsolate();
  LocalVector<Value> names(isolate);
  for (size_t i = 0; i < isolate->NumberOfHeapSpaces(); i++) {
    HeapSpaceStatistics space;
    isolate->GetHeapSpaceStatistics(&space, i);
    names.push_back(Key(isolate, space.space_name()));
  }
  args.GetReturnValue().Set(Array::New(isolate, names.data(), names.size()));
}

NODUS_NATIVE(heap, measureCode) {
  HeapCodeStatistics code;
  args.GetIsolate()->GetHeapCodeAndMetadataStatistics(&code);
  std::vector<double> figures;
  Append(&figures, code.code_and_metadata_size(), code.bytecode_and_metadata_size(), code.external_script_source_size(),
         code.cpu_profiler_metadata_size());
  args.GetReturnValue().Set(Numbers(args.GetIsolate(), figures));
}

// defaultLimits() returns the sizes of the young generation, the old one and the code range that a worker gets.
NODUS_NATIVE(heap, defaultLimits) {
  ResourceConstraints limits;
  limits.ConfigureDefaults(nodus_isolate::From(args.GetIsolate())->physical_memory, 0);
  std::vector<double> figures;
  Append(&figures, limits.max_young_generation_size_in_bytes(), limits.max_old_generation_size_in_bytes(),
         limits.code_range_size_in_bytes());
  args.GetReturnValue().Set(Numbers(args.GetIsolate(), figures));
}

NODUS_NATIVE(heap, logCollections) {
  Isolate* isolate = args.GetIsolate();
  args.GetReturnValue().Set(Wrapped<CollectionLog>::Wrap(isolate, std::make_unique<CollectionLog>(isolate)));
}

NODUS_NATIVE(heap, stopLog) {
  Isolate* isolate = args.GetIsolate();
  CollectionLog* log = Wrapped<CollectionLog>::Unwrap(isolate, args[0]);
  NODUS_REQUIRE(log);
  LocalVector<Value> records(isolate);
  for (const auto& record : log->Stop()) records.push_back(Numbers(isolate, record));
  args.GetReturnValue().Set(Array::New(isolate, records.data(), records.size()));
}

// inheritors(prototype) collects garbage and returns the objects that have it in their chain.
NODUS_NATIVE(heap, inheritors) {
  Isolate* isolate = args.GetIsolate();
  InheritsFrom predicate(args[0]);
  std::vector<Global<Object>> found;
  isolate->GetHeapProfiler()->QueryObjects(isolate->GetCurrentContext(), &predicate, &found);
  LocalVector<Value> objects(isolate);
  for (const Global<Object>& object : found) objects.push_back(object.Get(isolate));
  args.GetReturnValue().Set(Array::New(isolate, objects.data(), objects.size()));
}

NODUS_NATIVE(heap, setFlags) {
  String::Utf8Value flags(args.GetIsolate(), args[0]);
  NODUS_REQUIRE(*flags);
  V8::SetFlagsFromString(*flags, flags.length());
}

NODUS_NATIVE(heap, isOneByte) {
  NODUS_REQUIRE(args[0]->IsString());
  args.GetReturnValue().Set(args[0].As<String>()->IsOneByte());
}

}  // namespace nodus
