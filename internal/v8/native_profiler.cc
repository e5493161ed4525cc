// Natives for V8's CPU profiler, its sampling heap profiler and heap snapshots.
#include <v8-profiler.h>

#include "isolate.h"

namespace nodus {
namespace {

// Passes each chunk to a function, as a Buffer.
class CallbackStream final : public OutputStream {
 public:
  CallbackStream(nodus_isolate* self, Local<Function> write) : self_(self), write_(write) {}

  int GetChunkSize() override { return 64 << 10; }
  void EndOfStream() override {}
  WriteResult WriteAsciiChunk(char* data, int size) override {
    HandleScope handles(self_->v8);
    Local<Value> chunk;
    bool written = NewBuffer(self_, data, size).ToLocal(&chunk) &&
                   !write_->Call(self_->Context(), Undefined(self_->v8), 1, &chunk).IsEmpty();
    return written ? kContinue : kAbort;
  }

 private:
  nodus_isolate* self_;
  Local<Function> write_;
};

struct CpuProfiles : NativeState {
  ~CpuProfiles() override {
    for (ProfilerId id : running) profiler->Stop(id);
    if (profiler) profiler->Dispose();
  }

  CpuProfiler* profiler = nullptr;
  std::vector<ProfilerId> running;
};

Local<Value> List(Isolate* isolate, std::initializer_list<Local<Value>> items) {
  return Array::New(isolate, const_cast<Local<Value>*>(items.begin()), items.size());
}

// [id, function name, script id, URL, line, column, own bytes, children]
Local<Value> DescribeAllocations(Isolate* isolate, const AllocationProfile::Node& node) {
  double bytes = 0;
  for (const auto& allocation : node.allocations) bytes += double(allocation.size) * allocation.count;
  LocalVector<Value> children(isolate);
  for (const auto* child : node.children) children.push_back(DescribeAllocations(isolate, *child));
  return List(isolate,
              {Number::New(isolate, node.node_id), node.name, Number::New(isolate, node.script_id), node.script_name,
               Number::New(isolate, node.line_number), Number::New(isolate, node.column_number),
               Number::New(isolate, bytes), Array::New(isolate, children.data(), children.size())});
}

// [start, end, nodes, the node and the time of each sample in turn], with times in microseconds.
// A node is [id, function name, script id, URL, line, column, hits, its parent's id], and follows its parent.
Local<Value> DescribeCpuProfile(Isolate* isolate, const CpuProfile& profile) {
  auto number = [isolate](double value) -> Local<Value> { return Number::New(isolate, value); };
  LocalVector<Value> nodes(isolate), samples(isolate);
  std::vector<const CpuProfileNode*> queue = {profile.GetTopDownRoot()};
  for (size_t next = 0; next < queue.size(); next++) {
    const CpuProfileNode& node = *queue[next];
    for (int i = 0; i < node.GetChildrenCount(); i++) queue.push_back(node.GetChild(i));
    nodes.push_back(
        List(isolate, {number(node.GetNodeId()), node.GetFunctionName(), number(node.GetScriptId()),
                       node.GetScriptResourceName(), number(node.GetLineNumber()), number(node.GetColumnNumber()),
                       number(node.GetHitCount()), number(node.GetParent() ? node.GetParent()->GetNodeId() : 0)}));
  }
  for (int i = 0; i < profile.GetSamplesCount(); i++) {
    samples.push_back(number(profile.GetSample(i)->GetNodeId()));
    samples.push_back(number(profile.GetSampleTimestamp(i)));
  }
  return List(isolate,
              {number(profile.GetStartTime()), number(profile.GetEndTime()),
               Array::New(isolate, nodes.data(), nodes.size()), Array::New(isolate, samples.data(), samples.size())});
}

}  // namespace

// startCpu(microseconds, maxSamples) returns an id, or undefined when too many profiles are running.
NODUS_NATIVE(profiler, startCpu) {
  NODUS_REQUIRE(args[0]->IsInt32() && args[1]->IsUint32());
  auto& state = nodus_isolate::From(args.GetIsolate())->State<CpuProfiles>();
  if (!state.profiler) state.profiler = CpuProfiler::New(args.GetIsolate());
  int interval = args[0].As<Int32>()->Value();
  if (state.running.empty()) state.profiler->SetSamplingInterval(interval);
  CpuProfilingResult result =
      state.profiler->Start(CpuProfilingOptions(kLeafNodeLineNumbers, args[1].As<Uint32>()->Value(), interval));
  if (result.status != CpuProfilingStatus::kStarted) return;
  state.running.push_back(result.id);
  args.GetReturnValue().Set(result.id);
}

// stopCpu(id) returns the profile in parts. V8's own JSON leaves names unescaped.
NODUS_NATIVE(profiler, stopCpu) {
  auto& state = nodus_isolate::From(args.GetIsolate())->State<CpuProfiles>();
  CpuProfile* profile =
      args[0]->IsUint32() && state.profiler ? state.profiler->Stop(args[0].As<Uint32>()->Value()) : nullptr;
  NODUS_REQUIRE(profile);
  std::erase(state.running, args[0].As<Uint32>()->Value());
  args.GetReturnValue().Set(DescribeCpuProfile(args.GetIsolate(), *profile));
  profile->Delete();
}

// startHeap(bytesBetweenSamples, stackDepth, flags) returns false if it is already running.
NODUS_NATIVE(profiler, startHeap) {
  NODUS_REQUIRE(args[0]->IsNumber() && args[0].As<Number>()->Value() >= 1 && args[1]->IsInt32() && args[2]->IsInt32());
  args.GetReturnValue().Set(args.GetIsolate()->GetHeapProfiler()->StartSamplingHeapProfiler(
      args[0].As<Number>()->Value(), args[1].As<Int32>()->Value(),
      static_cast<HeapProfiler::SamplingFlags>(args[2].As<Int32>()->Value())));
}

// stopHeap() returns [the tree of allocations, samples as [node id, size, count, ordinal]].
NODUS_NATIVE(profiler, stopHeap) {
  Isolate* isolate = args.GetIsolate();
  std::unique_ptr<AllocationProfile> profile(isolate->GetHeapProfiler()->GetAllocationProfile());
  NODUS_REQUIRE(profile);
  isolate->GetHeapProfiler()->StopSamplingHeapProfiler();
  LocalVector<Value> samples(isolate);
  for (const auto& sample : profile->GetSamples()) {
    samples.push_back(List(isolate, {Number::New(isolate, sample.node_id), Number::New(isolate, sample.size),
                                     Number::New(isolate, sample.count), Number::New(isolate, sample.sample_id)}));
  }
  args.GetReturnValue().Set(List(isolate, {DescribeAllocations(isolate, *profile->GetRootNode()),
                                           Array::New(isolate, samples.data(), samples.size())}));
}

// snapshot(exposeInternals, exposeNumbers, write) calls write(chunk) with a heap snapshot's JSON.
NODUS_NATIVE(profiler, snapshot) {
  NODUS_REQUIRE(args[2]->IsFunction());
  HeapProfiler::HeapSnapshotOptions options;
  if (args[0]->IsTrue()) options.snapshot_mode = HeapProfiler::HeapSnapshotMode::kExposeInternals;
  if (args[1]->IsTrue()) options.numerics_mode = HeapProfiler::NumericsMode::kExposeNumericValues;
  auto* snapshot = const_cast<HeapSnapshot*>(args.GetIsolate()->GetHeapProfiler()->TakeHeapSnapshot(options));
  NODUS_REQUIRE(snapshot);
  CallbackStream stream(nodus_isolate::From(args.GetIsolate()), args[2].As<Function>());
  snapshot->Serialize(&stream);
  snapshot->Delete();
}

}  // namespace nodus
