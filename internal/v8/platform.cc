#include "platform.h"

#include <libplatform/libplatform.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <v8-initialization.h>

#include <chrono>
#include <unordered_map>

#include "page_allocator.h"
#include "shim.h"

namespace v8 {
// Exported by V8, but its header is not among those that we are given.
bool TryHandleWebAssemblyTrapPosix(int signal, siginfo_t* info, void* context);
}  // namespace v8

namespace nodus {
namespace {

constexpr const char* kFlags[] = {
    // Protection keys are per thread, and Go's threads start before V8 could set them.
    "--no-memory-protection-keys",
    // For v8.setFlagsFromString.
    "--no-freeze-flags-after-init",
    // Or every process would have the snapshot's hash seed, and an attacker could make its keys collide.
    "--rehash-snapshot",
    "--js-source-phase-imports",
    // Both jobs are brief, and in the background they wait behind the optimizing compiler.
    "--no-concurrent-sparkplug",
    "--no-concurrent-array-buffer-sweeping",
    // This pass costs more than it saves, since a pattern's bytecode is replaced by machine code on its second use.
    "--no-regexp-peephole-optimization",
};

double NowSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Platform final : public v8::Platform {
 public:
  explicit Platform(int threads) : workers_(v8::platform::NewDefaultPlatform(threads)) {}

  void Register(v8::Isolate* isolate, std::shared_ptr<TaskQueue> tasks) {
    std::lock_guard lock(mutex_);
    if (tasks) {
      queues_[isolate] = std::move(tasks);
    } else {
      queues_.erase(isolate);
    }
  }

  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate, v8::TaskPriority) override {
    std::lock_guard lock(mutex_);
    auto found = queues_.find(isolate);
    return found == queues_.end() ? std::make_shared<TaskQueue>(-1) : found->second;
  }

  v8::PageAllocator* GetPageAllocator() override { return pages_.get(); }
  int NumberOfWorkerThreads() override { return workers_->NumberOfWorkerThreads(); }
  double MonotonicallyIncreasingTime() override { return NowSeconds(); }
  double CurrentClockTimeMillis() override { return SystemClockTimeMillis(); }
  v8::TracingController* GetTracingController() override { return workers_->GetTracingController(); }

 private:
  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                               const v8::SourceLocation& where) override {
    return workers_->CreateJob(priority, std::move(job), where);
  }

  void PostTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task,
                                  const v8::SourceLocation& where) override {
    workers_->PostTaskOnWorkerThread(priority, std::move(task), where);
  }

  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority priority, std::unique_ptr<v8::Task> task, double delay,
                                         const v8::SourceLocation& where) override {
    workers_->PostDelayedTaskOnWorkerThread(priority, std::move(task), delay, where);
  }

  std::unique_ptr<v8::Platform> workers_;
  std::unique_ptr<v8::PageAllocator> pages_ = WithHugePages(workers_->GetPageAllocator());
  std::mutex mutex_;
  std::unordered_map<v8::Isolate*, std::shared_ptr<TaskQueue>> queues_;
};

// V8 has one platform per process. It is never freed, since its threads may outlive main.
Platform* platform;

struct sigaction go_fault_handler;

void OnFault(int signal, siginfo_t* info, void* context) {
  if (!v8::TryHandleWebAssemblyTrapPosix(signal, info, context)) go_fault_handler.sa_sigaction(signal, info, context);
}

// V8's own handler would run off Go's signal stack, and removes itself at the first fault in Go code.
void TrapWebAssemblyFaults() {
  sigaction(SIGSEGV, nullptr, &go_fault_handler);
  struct sigaction action = go_fault_handler;
  action.sa_sigaction = OnFault;
  action.sa_flags |= SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  v8::V8::EnableWebAssemblyTrapHandler(false);
}

}  // namespace

void TaskQueue::Push(TaskPtr task, double delay_seconds) {
  std::lock_guard lock(mutex_);
  if (wake_fd_ < 0) return;
  auto added = by_deadline_.emplace(NowSeconds() + delay_seconds, std::move(task));
  if (added != by_deadline_.begin()) return;
  eventfd_write(wake_fd_, 1);
  woken = 1;
}

std::unique_ptr<v8::Task> TaskQueue::Pop(double* wait_ms) {
  std::lock_guard lock(mutex_);
  *wait_ms = -1;
  if (by_deadline_.empty()) return nullptr;
  double wait = by_deadline_.begin()->first - NowSeconds();
  if (wait > 0) {
    *wait_ms = wait * 1000;
    return nullptr;
  }
  return std::move(by_deadline_.extract(by_deadline_.begin()).mapped());
}

void TaskQueue::Close() {
  std::multimap<double, TaskPtr> dropped;  // destroyed outside the lock
  std::lock_guard lock(mutex_);
  wake_fd_ = -1;
  dropped.swap(by_deadline_);
}

void RegisterIsolate(v8::Isolate* isolate, std::shared_ptr<TaskQueue> tasks) {
  platform->Register(isolate, std::move(tasks));
}

void UnregisterIsolate(v8::Isolate* isolate) { platform->Register(isolate, nullptr); }

}  // namespace nodus

void nodus_init(int* argc, char** argv, int threads) {
  for (const char* flag : nodus::kFlags) v8::V8::SetFlagsFromString(flag);
  // Only the command passes flags, and it exits without C's clean-up, which would lose what --trace-gc prints.
  if (*argc > 1) setvbuf(stdout, nullptr, _IOLBF, 0);
  v8::V8::SetEntropySource([](unsigned char* bytes, size_t size) { return getentropy(bytes, size) == 0; });
  v8::V8::SetFlagsFromCommandLine(argc, argv, true);
  nodus::platform = new nodus::Platform(threads);
  v8::V8::InitializePlatform(nodus::platform);
  nodus::TrapWebAssemblyFaults();
  v8::V8::Initialize();
}
