// Writes heap snapshots when the heap is about to run out.
#include <fcntl.h>
#include <unistd.h>
#include <v8-profiler.h>

#include <cerrno>
#include <cstring>
#include <ctime>
#include <string>

#include "allocator.h"
#include "isolate.h"

namespace nodus {
namespace {

class FileStream final : public OutputStream {
 public:
  explicit FileStream(FILE* file) : file_(file) {}

  int GetChunkSize() override { return 64 << 10; }
  void EndOfStream() override {}
  WriteResult WriteAsciiChunk(char* data, int size) override {
    return fwrite(data, size, 1, file_) == 1 ? kContinue : kAbort;
  }

 private:
  FILE* file_;
};

struct LimitWatch : NativeState {
  std::string NextPath() {
    time_t now = time(nullptr);
    tm local;
    char stamp[32], name[96];
    strftime(stamp, sizeof stamp, "%Y%m%d.%H%M%S", localtime_r(&now, &local));
    snprintf(name, sizeof name, "/Heap.%s.%d.%u.%03u.heapsnapshot", stamp, getpid(), thread, ++written);
    return folder + name;
  }

  std::string folder;
  uint32_t thread = 0, wanted = 0, written = 0;
  size_t limit = 0;
};

bool WriteSnapshot(Isolate* isolate, const std::string& path) {
  int fd = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  FILE* file = fd < 0 ? nullptr : fdopen(fd, "w");
  if (!file) return false;
  HandleScope handles(isolate);
  if (const HeapSnapshot* snapshot = isolate->GetHeapProfiler()->TakeHeapSnapshot()) {
    FileStream stream(file);
    snapshot->Serialize(&stream);
    const_cast<HeapSnapshot*>(snapshot)->Delete();
  }
  bool failed = ferror(file);
  return fclose(file) == 0 && !failed;
}

size_t OnNearLimit(void* data, size_t limit, size_t);

void OnSafePoint(Isolate* isolate, void*) {
  nodus_isolate* self = nodus_isolate::From(isolate);
  LimitWatch& watch = self->State<LimitWatch>();
  std::string path = watch.NextPath();
  if (WriteSnapshot(isolate, path)) {
    fprintf(stderr, "Wrote snapshot to %s\n", path.c_str());
  } else {
    fprintf(stderr, "Could not write a heap snapshot to %s: %s\n", path.c_str(), strerror(errno));
  }
  isolate->RemoveNearHeapLimitCallback(OnNearLimit, watch.limit);
  if (watch.written < watch.wanted) isolate->AddNearHeapLimitCallback(OnNearLimit, self);
}

// V8 asks only the newest callback, so this one stands in for the allocator's until the last snapshot.
size_t OnNearLimit(void* data, size_t limit, size_t) {
  auto* self = static_cast<nodus_isolate*>(data);
  self->State<LimitWatch>().limit = limit;
  self->v8->RequestInterrupt(OnSafePoint, nullptr);
  return limit + kHeapReprieve;
}

}  // namespace

// snapshotNearLimit(count, folder, threadId) counts only the first time that it is called.
NODUS_NATIVE(profiler, snapshotNearLimit) {
  NODUS_REQUIRE(args[0]->IsUint32() && args[1]->IsString() && args[2]->IsUint32());
  nodus_isolate* self = nodus_isolate::From(args.GetIsolate());
  LimitWatch& watch = self->State<LimitWatch>();
  if (watch.wanted > 0) return;
  watch.wanted = args[0].As<Uint32>()->Value();
  watch.folder = *String::Utf8Value(self->v8, args[1]);
  watch.thread = args[2].As<Uint32>()->Value();
  if (watch.wanted > 0) self->v8->AddNearHeapLimitCallback(OnNearLimit, self);
}

}  // namespace nodus
