// Times garbage collections for PerformanceObserver. No JavaScript may run during one, so a task reports it later.
#include <ctime>

#include "isolate.h"
#include "platform.h"

namespace nodus {
namespace {

double Milliseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

struct Watch : NativeState {
  bool on = false;
  int timed = 0;  // the type of the collection in progress; others can nest in it
  double start = 0;
};

class Report : public Task {
 public:
  Report(nodus_isolate* self, double start, GCType type, GCCallbackFlags flags)
      : self_(self), start_(start), end_(Milliseconds()), type_(type), flags_(flags) {}

  void Run() override {
    Entry entry(self_);
    Isolate* isolate = self_->v8;
    TryCatch ignored(isolate);
    self_->CallHook("collected", {Number::New(isolate, start_), Number::New(isolate, end_),
                                  Integer::New(isolate, type_), Integer::New(isolate, flags_)});
  }

 private:
  nodus_isolate* self_;
  double start_, end_;
  GCType type_;
  GCCallbackFlags flags_;
};

void Before(Isolate* isolate, GCType type, GCCallbackFlags) {
  Watch& watch = nodus_isolate::From(isolate)->State<Watch>();
  if (watch.timed) return;
  watch.timed = type;
  watch.start = Milliseconds();
}

void After(Isolate* isolate, GCType type, GCCallbackFlags flags) {
  nodus_isolate* self = nodus_isolate::From(isolate);
  Watch& watch = self->State<Watch>();
  if (watch.timed != type) return;
  watch.timed = 0;
  self->tasks->PostTask(std::make_unique<Report>(self, watch.start, type, flags));
}

}  // namespace

// watch(on) says whether hooks.collected(start, end, type, flags) hears of each collection.
NODUS_NATIVE(gc, watch) {
  Isolate* isolate = args.GetIsolate();
  Watch& watch = nodus_isolate::From(isolate)->State<Watch>();
  if (watch.on == args[0]->IsTrue()) return;
  watch.on = !watch.on;
  watch.timed = 0;
  if (watch.on) {
    isolate->AddGCPrologueCallback(Before);
    isolate->AddGCEpilogueCallback(After);
  } else {
    isolate->RemoveGCPrologueCallback(Before);
    isolate->RemoveGCEpilogueCallback(After);
  }
}

}  // namespace nodus
