// What all the addons of one runtime share: their callbacks from the loop, their jobs and their cleanup.
#ifndef NODUS_NAPI_HOST_H_
#define NODUS_NAPI_HOST_H_

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <unordered_set>

#include "isolate.h"

namespace nodus {

class Host;

// Carries functions from any thread to a runtime's own. It outlives the runtime, and then drops them.
class Mailbox : public std::enable_shared_from_this<Mailbox> {
 public:
  Mailbox(Host* host, std::shared_ptr<TaskQueue> tasks) : host_(host), tasks_(std::move(tasks)) {}

  void Post(std::function<void()> letter);

  // Runs what has been posted, each as a callback from the loop.
  void Deliver();

  // Returns false if nothing comes in time.
  bool Await(std::chrono::seconds patience);
  void Close();

 private:
  Host* host_;
  std::shared_ptr<TaskQueue> tasks_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<std::function<void()>> letters_;
};

// Work for the pool. It may be queued again, or deleted, from Complete.
class Job {
 public:
  explicit Job(Host* host) : host(host) {}
  virtual ~Job() = default;

  // Queue fails while the job is queued, and Cancel once it has begun.
  bool Queue();
  bool Cancel();

  void Run();
  void Finish();
  bool IsIdle() const { return state_ == kIdle; }

  Host* const host;

 protected:
  virtual void Execute() = 0;
  virtual void Complete(bool cancelled) = 0;

 private:
  enum State { kIdle, kQueued, kBegun, kCancelled };
  std::atomic<State> state_ = kIdle;
};

// The id of a scope of async_hooks and AsyncLocalStorage. It is 0 while the program uses neither.
using ScopeId = double;

class Host final : public NativeState {
 public:
  static Host* Of(Isolate* isolate) { return &nodus_isolate::From(isolate)->State<Host>(); }

  void Attach(nodus_isolate* runtime, uintptr_t go_handle);
  void Close();

  bool CanRunJavaScript() const { return !closing_ && !runtime->terminated; }
  bool IsClosing() const { return closing_; }

  // Runs an addon's code as a callback from the loop: an exception is an uncaught one, and ticks and microtasks follow.
  void RunFromLoop(const std::function<void()>& callback);
  void ReportUncaught(Local<Value> error);

  // Counts the handles that keep the loop alive.
  void AddReferences(int change);

  ScopeId OpenScope(Local<Value> type, Local<Value> resource, double trigger = -1);
  void EnterScope(ScopeId id) { CallScopeHook("addonEnterScope", id); }
  void ExitScope(ScopeId id) { CallScopeHook("addonExitScope", id); }
  void CloseScopeNow(ScopeId id) { CallScopeHook("addonCloseScope", id); }
  void CloseScope(ScopeId id);

  // Cleanups run newest first. One with the same key is not added twice.
  struct CleanupKey {
    void (*function)(void*);
    void* argument;
    bool operator==(const CleanupKey&) const = default;
  };
  bool AddCleanup(CleanupKey key);
  void RemoveCleanup(CleanupKey key);

  nodus_isolate* runtime = nullptr;
  std::shared_ptr<Mailbox> mailbox;
  // Asynchronous cleanups that have begun and not ended.
  int unfinished_cleanups = 0;
  int version[3] = {};

 private:
  friend class Job;

  struct KeyHash {
    size_t operator()(const CleanupKey& key) const { return std::hash<void*>()(key.argument); }
  };

  void CallScopeHook(const char* name, ScopeId id);
  void FinishJobs();

  uintptr_t go_handle_ = 0;
  bool closing_ = false;
  int references_ = 0;
  std::unordered_set<Job*> jobs_;
  std::list<CleanupKey> cleanups_;
  std::unordered_map<CleanupKey, std::list<CleanupKey>::iterator, KeyHash> cleanup_places_;
};

// A cleanup that says when it has ended.
class AsyncCleanup {
 public:
  AsyncCleanup(Host* host, std::function<void()> begin);
  ~AsyncCleanup();

 private:
  static void Begin(void* self);

  Host* host_;
  std::function<void()> begin_;
  bool begun_ = false;
};

}  // namespace nodus

#endif  // NODUS_NAPI_HOST_H_
