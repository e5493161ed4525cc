// Stops code that runs past its timeout or meets SIGINT, and lets the isolate go on.
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <csignal>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "compile.h"

namespace nodus {
namespace {

// While any exists, SIGINT wakes the newest instead of reaching Go.
class SigintCatcher {
 public:
  explicit SigintCatcher(int wake_fd) : wake_fd_(wake_fd) {
    std::lock_guard lock(mutex_);
    waiting_.push_back(wake_fd);
    newest_ = wake_fd;
    if (waiting_.size() > 1) return;
    struct sigaction action = {};
    action.sa_handler = [](int) { eventfd_write(newest_, 1); };
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(SIGINT, &action, &replaced_);
  }

  ~SigintCatcher() {
    std::lock_guard lock(mutex_);
    std::erase(waiting_, wake_fd_);
    if (waiting_.empty()) sigaction(SIGINT, &replaced_, nullptr);
    newest_ = waiting_.empty() ? -1 : waiting_.back();
  }

 private:
  // A signal's handler belongs to the process.
  static inline std::mutex mutex_;
  static inline std::vector<int> waiting_;
  static inline std::atomic<int> newest_;
  static inline struct sigaction replaced_;

  int wake_fd_;
};

class Watchdog {
 public:
  enum Outcome { kFinished, kTimedOut, kInterrupted };

  // Takes over an eventfd. A negative timeout never passes.
  Watchdog(Isolate* isolate, int wake_fd, int64_t timeout_ms, bool break_on_sigint) : wake_fd_(wake_fd) {
    if (break_on_sigint) sigint_.emplace(wake_fd_);
    thread_ = std::thread([=, this] {
      bool woken = Wait(timeout_ms);
      if (finished_) return;
      outcome_ = woken ? kInterrupted : kTimedOut;
      isolate->TerminateExecution();
    });
  }

  Outcome Finish() {
    sigint_.reset();
    finished_ = true;
    eventfd_write(wake_fd_, 1);
    thread_.join();
    close(wake_fd_);
    return outcome_;
  }

 private:
  bool Wait(int64_t timeout_ms) {
    using namespace std::chrono;
    auto deadline = steady_clock::now() + milliseconds(timeout_ms);
    for (pollfd wake = {wake_fd_, POLLIN, 0};;) {
      int64_t left = ceil<milliseconds>(deadline - steady_clock::now()).count();
      if (timeout_ms >= 0 && left <= 0) return false;
      if (poll(&wake, 1, timeout_ms < 0 ? -1 : std::min<int64_t>(left, INT_MAX)) > 0) return true;
    }
  }

  int wake_fd_;
  std::optional<SigintCatcher> sigint_;
  std::atomic<bool> finished_ = false;
  Outcome outcome_ = kFinished;
  std::thread thread_;
};

MaybeLocal<Value> RunAndDrain(nodus_isolate* self, Local<Context> context,
                              const std::function<MaybeLocal<Value>()>& run) {
  Context::Scope scope(context);
  MaybeLocal<Value> result = run();
  MicrotaskQueue* queue = context->GetMicrotaskQueue();
  if (!result.IsEmpty() && queue != self->Context()->GetMicrotaskQueue()) queue->PerformCheckpoint(self->v8);
  return result;
}

}  // namespace

MaybeLocal<Value> RunWatched(Local<Context> context, Local<Value> timeout, Local<Value> break_on_sigint,
                             const std::function<MaybeLocal<Value>()>& run) {
  Isolate* isolate = Isolate::GetCurrent();
  nodus_isolate* self = nodus_isolate::From(isolate);
  int64_t timeout_ms = timeout->IsUint32() ? int64_t{timeout.As<Uint32>()->Value()} : -1;
  if (timeout_ms < 0 && !break_on_sigint->IsTrue()) return RunAndDrain(self, context, run);

  int wake_fd = eventfd(0, EFD_CLOEXEC);
  if (wake_fd < 0) {
    Throw(isolate, Exception::Error, "EMFILE", "No descriptor is left to watch the script with");
    return {};
  }
  Watchdog watchdog(isolate, wake_fd, timeout_ms, break_on_sigint->IsTrue());
  MaybeLocal<Value> result = RunAndDrain(self, context, run);
  Watchdog::Outcome outcome = watchdog.Finish();
  if (outcome == Watchdog::kFinished) return result;

  isolate->CancelTerminateExecution();
  if (self->terminated) {
    isolate->TerminateExecution();
  } else if (outcome == Watchdog::kTimedOut) {
    std::string message = "Script execution timed out after " + std::to_string(timeout_ms) + "ms";
    Throw(isolate, Exception::Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", message.c_str());
  } else {
    Throw(isolate, Exception::Error, "ERR_SCRIPT_EXECUTION_INTERRUPTED",
          "Script execution was interrupted by `SIGINT`");
  }
  return {};
}

}  // namespace nodus
