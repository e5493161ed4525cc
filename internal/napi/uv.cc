// libuv's work requests and async handles, on our loop. They are what NAN's workers need.
#include <node.h>
#include <uv.h>

#include <utility>

#include "host.h"

using namespace nodus;

namespace {

// Addons get a pointer to this as their uv_loop_t, and may use its data field.
struct Loop : uv_loop_t, NativeState {
  Loop() : uv_loop_t() {}
  Host* host = nullptr;
};

Host* HostOf(uv_loop_t* loop) { return static_cast<Loop*>(loop)->host; }

class Work final : public Job {
 public:
  explicit Work(uv_work_t* request) : Job(HostOf(request->loop)), request_(request) {}

 private:
  void Execute() override { request_->work_cb(request_); }

  void Complete(bool cancelled) override {
    uv_work_t* request = request_;
    request->reserved[0] = nullptr;
    delete this;
    if (request->after_work_cb) request->after_work_cb(request, cancelled ? UV_ECANCELED : 0);
  }

  uv_work_t* request_;
};

// A signal that is on its way may outlive the handle's memory, so it holds this instead.
struct Async {
  uv_async_t* handle;  // null once closing
  std::shared_ptr<Mailbox> mailbox;
  std::atomic<bool> sent = false;
  bool referenced = false;
};

// Null once the handle has closed.
std::shared_ptr<Async>*& StateOf(const void* handle) {
  return *reinterpret_cast<std::shared_ptr<Async>**>(static_cast<uv_handle_t*>(const_cast<void*>(handle))->u.reserved);
}

void SetReferenced(uv_handle_t* handle, bool referenced) {
  if (!uv_is_active(handle)) return;
  Async& async = **StateOf(handle);
  if (async.referenced != referenced) HostOf(handle->loop)->AddReferences(referenced ? 1 : -1);
  async.referenced = referenced;
}

}  // namespace

uv_loop_t* node::GetCurrentEventLoop(Isolate* isolate) {
  Loop& loop = nodus_isolate::From(isolate)->State<Loop>();
  loop.host = Host::Of(isolate);
  return &loop;
}

// The loop of the calling thread's runtime: a process may have many.
uv_loop_t* uv_default_loop() {
  Isolate* isolate = Isolate::TryGetCurrent();
  return isolate ? node::GetCurrentEventLoop(isolate) : nullptr;
}

int uv_queue_work(uv_loop_t* loop, uv_work_t* request, uv_work_cb work, uv_after_work_cb after_work) {
  if (!loop || !work) return UV_EINVAL;
  request->type = UV_WORK;
  request->loop = loop;
  request->work_cb = work;
  request->after_work_cb = after_work;
  auto* job = new Work(request);
  request->reserved[0] = job;
  job->Queue();
  return 0;
}

int uv_cancel(uv_req_t* request) {
  if (request->type != UV_WORK) return UV_EINVAL;
  return request->reserved[0] && static_cast<Work*>(request->reserved[0])->Cancel() ? 0 : UV_EBUSY;
}

int uv_async_init(uv_loop_t* loop, uv_async_t* handle, uv_async_cb callback) {
  if (!loop) return UV_EINVAL;
  handle->type = UV_ASYNC;
  handle->loop = loop;
  handle->async_cb = callback;
  StateOf(handle) = new std::shared_ptr(std::make_shared<Async>(handle, HostOf(loop)->mailbox));
  uv_ref(reinterpret_cast<uv_handle_t*>(handle));
  return 0;
}

int uv_async_send(uv_async_t* handle) {
  if (!StateOf(handle)) return 0;
  std::shared_ptr<Async> async = *StateOf(handle);
  if (async->sent.exchange(true)) return 0;
  async->mailbox->Post([async] {
    async->sent = false;
    if (async->handle && async->handle->async_cb) async->handle->async_cb(async->handle);
  });
  return 0;
}

void uv_close(uv_handle_t* handle, uv_close_cb on_closed) {
  Host* host = HostOf(handle->loop);
  // A closing handle keeps its loop alive.
  SetReferenced(handle, true);
  (*StateOf(handle))->handle = nullptr;
  host->mailbox->Post([=] {
    host->AddReferences(-1);
    delete std::exchange(StateOf(handle), nullptr);
    if (on_closed) on_closed(handle);
  });
}

void uv_ref(uv_handle_t* handle) { SetReferenced(handle, true); }
void uv_unref(uv_handle_t* handle) { SetReferenced(handle, false); }
int uv_has_ref(const uv_handle_t* handle) { return StateOf(handle) && (*StateOf(handle))->referenced; }
int uv_is_active(const uv_handle_t* handle) { return StateOf(handle) && (*StateOf(handle))->handle; }
int uv_is_closing(const uv_handle_t* handle) { return !uv_is_active(handle); }
