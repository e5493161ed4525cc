// V8's platform: its worker threads, and a queue of foreground tasks per isolate that wakes the loop.
#ifndef NODUS_PLATFORM_H_
#define NODUS_PLATFORM_H_

#include <v8-platform.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

namespace nodus {

class TaskQueue : public v8::TaskRunner {
 public:
  explicit TaskQueue(int wake_fd) : wake_fd_(wake_fd) {}

  // The next due task. When there is none, wait_ms says how long until the next, or is -1.
  std::unique_ptr<v8::Task> Pop(double* wait_ms);

  // Set whenever the descriptor is written. Go reads and clears it.
  std::atomic<int32_t> woken = 0;

  // Drops all tasks, present and future.
  void Close();

  bool IdleTasksEnabled() override { return false; }
  bool NonNestableTasksEnabled() const override { return true; }
  bool NonNestableDelayedTasksEnabled() const override { return true; }

 private:
  using TaskPtr = std::unique_ptr<v8::Task>;
  using Where = const v8::SourceLocation&;

  void Push(TaskPtr task, double delay_seconds);
  void PostTaskImpl(TaskPtr task, Where) override { Push(std::move(task), 0); }
  void PostNonNestableTaskImpl(TaskPtr task, Where) override { Push(std::move(task), 0); }
  void PostDelayedTaskImpl(TaskPtr task, double delay, Where) override { Push(std::move(task), delay); }
  void PostNonNestableDelayedTaskImpl(TaskPtr task, double delay, Where) override { Push(std::move(task), delay); }

  std::mutex mutex_;
  std::multimap<double, TaskPtr> by_deadline_;
  int wake_fd_;  // -1 once closed
};

void RegisterIsolate(v8::Isolate* isolate, std::shared_ptr<TaskQueue> tasks);
void UnregisterIsolate(v8::Isolate* isolate);

}  // namespace nodus

#endif  // NODUS_PLATFORM_H_
