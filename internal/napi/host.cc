#include "host.h"

#include <cxxabi.h>

#include <utility>

#include "addons.h"
#include "platform.h"

extern "C" void nodusAddonsKeepAlive(uintptr_t handle, bool alive);
extern "C" void nodusAddonsQueueJob(uintptr_t handle, void* job);

namespace nodus {
namespace {

// How long a closing runtime waits for a sign of life from an asynchronous cleanup.
constexpr std::chrono::seconds kCleanupPatience(10);

class Delivery final : public Task {
 public:
  explicit Delivery(std::shared_ptr<Mailbox> mailbox) : mailbox_(std::move(mailbox)) {}
  void Run() override { mailbox_->Deliver(); }

 private:
  std::shared_ptr<Mailbox> mailbox_;
};

}  // namespace

void Mailbox::Post(std::function<void()> letter) {
  std::lock_guard lock(mutex_);
  if (!host_) return;
  letters_.push_back(std::move(letter));
  if (letters_.size() > 1) return;
  tasks_->PostTask(std::make_unique<Delivery>(shared_from_this()));
  posted_.notify_one();
}

void Mailbox::Deliver() {
  std::unique_lock lock(mutex_);
  auto batch = std::exchange(letters_, {});
  lock.unlock();
  for (const auto& letter : batch) host_->RunFromLoop(letter);
}

bool Mailbox::Await(std::chrono::seconds patience) {
  std::unique_lock lock(mutex_);
  return posted_.wait_for(lock, patience, [this] { return !letters_.empty(); });
}

void Mailbox::Close() {
  std::lock_guard lock(mutex_);
  host_ = nullptr;
  letters_.clear();
  tasks_.reset();
}

bool Job::Queue() {
  if (state_ != kIdle) return false;
  state_ = kQueued;
  host->jobs_.insert(this);
  if (!host->closing_) nodusAddonsQueueJob(host->go_handle_, this);
  return true;
}

bool Job::Cancel() {
  State queued = kQueued;
  return state_.compare_exchange_strong(queued, kCancelled);
}

void Job::Run() {
  State queued = kQueued;
  if (state_.compare_exchange_strong(queued, kBegun)) Execute();
}

void Job::Finish() {
  host->jobs_.erase(this);
  bool cancelled = state_.exchange(kIdle) != kBegun;
  host->RunFromLoop([this, cancelled] { Complete(cancelled); });
}

void Host::Attach(nodus_isolate* attached, uintptr_t go_handle) {
  runtime = attached;
  go_handle_ = go_handle;
  mailbox = std::make_shared<Mailbox>(this, attached->tasks);
}

void Host::RunFromLoop(const std::function<void()>& callback) {
  Entry entry(runtime);
  {
    TryCatch caught(runtime->v8);
    callback();
    if (!CanRunJavaScript()) return;
    runtime->ReportUncaught(caught);
  }
  runtime->Drain();
}

void Host::ReportUncaught(Local<Value> error) {
  if (!CanRunJavaScript()) return;
  TryCatch caught(runtime->v8);
  runtime->v8->ThrowException(error);
  runtime->ReportUncaught(caught);
}

void Host::AddReferences(int change) {
  bool was_alive = references_ > 0;
  references_ += change;
  if (was_alive != (references_ > 0) && !closing_) nodusAddonsKeepAlive(go_handle_, references_ > 0);
}

ScopeId Host::OpenScope(Local<Value> type, Local<Value> resource, double trigger) {
  Isolate* isolate = runtime->v8;
  if (resource.IsEmpty()) resource = Undefined(isolate);
  Local<Value> id;
  if (!CanRunJavaScript() ||
      !runtime->CallHook("addonOpenScope", {type, resource, Number::New(isolate, trigger)}).ToLocal(&id)) {
    return 0;
  }
  return id.As<Number>()->Value();
}

// Addons close scopes from destructors, where JavaScript may not run.
void Host::CloseScope(ScopeId id) {
  if (id != 0) mailbox->Post([this, id] { CloseScopeNow(id); });
}

void Host::CallScopeHook(const char* name, ScopeId id) {
  if (id == 0 || !CanRunJavaScript()) return;
  HandleScope handles(runtime->v8);
  runtime->CallHook(name, {Number::New(runtime->v8, id)});
}

bool Host::AddCleanup(CleanupKey key) {
  if (cleanup_places_.contains(key)) return false;
  cleanup_places_[key] = cleanups_.insert(cleanups_.end(), key);
  return true;
}

void Host::RemoveCleanup(CleanupKey key) {
  if (auto place = cleanup_places_.extract(key)) cleanups_.erase(place.mapped());
}

// A job that a cleanup queues has no pool left to run on.
void Host::FinishJobs() {
  while (!jobs_.empty()) {
    Job* job = *jobs_.begin();
    job->Run();
    job->Finish();
  }
}

void Host::Close() {
  closing_ = true;
  // Cleanups make handles and read values, which V8 refuses while it is terminating.
  runtime->v8->CancelTerminateExecution();
  for (Job* job : jobs_) job->Cancel();
  do {
    FinishJobs();
    mailbox->Deliver();
    if (unfinished_cleanups > 0 && jobs_.empty()) {
      if (!mailbox->Await(kCleanupPatience)) unfinished_cleanups = 0;
    } else if (!cleanups_.empty() && jobs_.empty()) {
      CleanupKey newest = cleanups_.back();
      RemoveCleanup(newest);
      RunFromLoop([newest] { newest.function(newest.argument); });
      mailbox->Deliver();
    }
  } while (!cleanups_.empty() || !jobs_.empty() || unfinished_cleanups > 0);
  mailbox->Close();
}

AsyncCleanup::AsyncCleanup(Host* host, std::function<void()> begin) : host_(host), begin_(std::move(begin)) {
  host->AddCleanup({Begin, this});
}

AsyncCleanup::~AsyncCleanup() {
  host_->RemoveCleanup({Begin, this});
  if (begun_) host_->unfinished_cleanups--;
}

void AsyncCleanup::Begin(void* self) {
  auto* cleanup = static_cast<AsyncCleanup*>(self);
  cleanup->begun_ = true;
  cleanup->host_->unfinished_cleanups++;
  // It may delete itself.
  std::exchange(cleanup->begin_, {})();
}

}  // namespace nodus

using namespace nodus;

void nodus_addons_attach(void* isolate, uintptr_t handle, int major, int minor, int patch) {
  auto* runtime = static_cast<nodus_isolate*>(isolate);
  Host& host = runtime->State<Host>();
  host.Attach(runtime, handle);
  host.version[0] = major;
  host.version[1] = minor;
  host.version[2] = patch;
}

void nodus_addons_close(void* isolate) { static_cast<nodus_isolate*>(isolate)->State<Host>().Close(); }

void nodus_job_run(void* job) { static_cast<Job*>(job)->Run(); }

void nodus_job_finish(void* job) { static_cast<Job*>(job)->Finish(); }

char* nodus_demangle(const char* symbol) { return abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr); }
