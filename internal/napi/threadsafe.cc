// Node-API: functions that any thread may call.
#include <deque>
#include <utility>

#include "env.h"

using namespace nodus;

// It is finalized on the runtime's thread once it is aborted, or unused with an empty queue. Its memory lasts
// until the last thread has let go too.
struct napi_threadsafe_function__ : std::enable_shared_from_this<napi_threadsafe_function__> {
  napi_status Push(void* data, bool blocking) {
    auto alive = shared_from_this();
    std::unique_lock lock(mutex);
    while (max_queue_size > 0 && queue.size() >= max_queue_size && !closing) {
      if (!blocking) return napi_queue_full;
      has_room.wait(lock);
    }
    if (closing) return DropThread() ? napi_closing : napi_invalid_arg;
    queue.push_back(data);
    Schedule();
    return napi_ok;
  }

  napi_status Acquire() {
    std::lock_guard lock(mutex);
    if (closing) return napi_closing;
    threads++;
    return napi_ok;
  }

  napi_status Release(bool abort) {
    auto alive = shared_from_this();
    std::lock_guard lock(mutex);
    if (!DropThread()) return napi_invalid_arg;
    if (closing || (threads > 0 && !abort)) return napi_ok;
    closing = abort;
    has_room.notify_all();
    Schedule();
    return napi_ok;
  }

  void SetReferenced(bool wanted) {
    if (wanted != referenced && !finalized) env->host->AddReferences(wanted ? 1 : -1);
    referenced = wanted;
  }

  static void OnClose(void* self) { static_cast<napi_threadsafe_function>(self)->Finalize(); }

  napi_env env;
  std::shared_ptr<Mailbox> mailbox;
  Global<Value> function;
  ScopeId scope;
  void* context;
  napi_threadsafe_function_call_js call_js;
  Finalizer finalizer;
  bool referenced = false;

  size_t max_queue_size;
  size_t threads;
  std::shared_ptr<napi_threadsafe_function__> self;

 private:
  // Each of these two needs the lock.
  bool DropThread() {
    if (threads == 0) return false;
    if (--threads == 0 && finalized) self.reset();
    return true;
  }

  void Schedule() {
    if (!std::exchange(scheduled, true)) mailbox->Post([alive = shared_from_this()] { alive->Dispatch(); });
  }

  // Makes the calls that were waiting when it began, so that a busy thread cannot starve the loop.
  void Dispatch() {
    std::unique_lock lock(mutex);
    scheduled = false;
    for (size_t left = queue.size(); left > 0 && !closing && env->host->CanRunJavaScript(); left--) {
      void* data = queue.front();
      queue.pop_front();
      if (max_queue_size > 0) has_room.notify_one();
      lock.unlock();
      env->host->RunFromLoop([&] { Call(data); });
      lock.lock();
    }
    if (finalized || !(closing || (threads == 0 && queue.empty()))) return;
    lock.unlock();
    Finalize();
  }

  void Call(void* data) {
    env->host->EnterScope(scope);
    env->CallFromLoop([&] {
      napi_value callee = ToApi(function.Get(env->isolate));
      if (call_js) {
        call_js(env, callee, context, data);
      } else {
        napi_call_function(env, ToApi(Undefined(env->isolate)), callee, 0, nullptr, nullptr);
      }
      ForgiveException();
    });
    env->host->ExitScope(scope);
  }

  // Before version 10, an exception from the call is only a warning.
  void ForgiveException() {
    Local<Value> forgiven;
    if (env->version < 10 && !env->exception.IsEmpty() &&
        env->host->runtime->CallHook("addonForgives", {}).ToLocal(&forgiven) && forgiven->IsTrue()) {
      env->exception.Reset();
    }
  }

  void Finalize() {
    auto alive = shared_from_this();
    env->host->RemoveCleanup({OnClose, this});
    SetReferenced(false);
    std::unique_lock lock(mutex);
    closing = finalized = true;
    has_room.notify_all();
    std::deque<void*> unmade = std::exchange(queue, {});
    if (threads == 0) self.reset();
    lock.unlock();

    // Without an env, the addon only frees the data.
    for (void* data : unmade) {
      if (call_js) call_js(nullptr, nullptr, context, data);
    }
    env->host->EnterScope(scope);
    env->Finalize(finalizer);
    env->host->ExitScope(scope);
    env->host->CloseScope(scope);
    function.Reset();
  }

  std::mutex mutex;
  std::condition_variable has_room;
  std::deque<void*> queue;
  bool scheduled = false;
  bool closing = false;
  bool finalized = false;
};

napi_status napi_create_threadsafe_function(napi_env env, napi_value function, napi_value resource, napi_value name,
                                            size_t max_queue_size, size_t threads, void* finalize_data,
                                            napi_finalize finalize, void* context,
                                            napi_threadsafe_function_call_js call_js,
                                            napi_threadsafe_function* result) {
  BEGIN(name, result);
  EXPECT(threads > 0 && (function ? FromApi(function)->IsFunction() : call_js != nullptr), napi_invalid_arg);
  auto made = std::make_shared<napi_threadsafe_function__>();
  made->env = env;
  made->mailbox = env->host->mailbox;
  made->function.Reset(env->isolate, FromApi(function));
  made->scope = env->host->OpenScope(FromApi(name), FromApi(resource));
  made->context = context;
  made->call_js = call_js;
  made->finalizer = {finalize, finalize_data, context};
  made->max_queue_size = max_queue_size;
  made->threads = threads;
  made->self = made;
  made->SetReferenced(true);
  env->host->AddCleanup({napi_threadsafe_function__::OnClose, made.get()});
  *result = made.get();
  return env->Report(napi_ok);
}

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function function, void** result) {
  if (!AllGiven(function, result)) return napi_invalid_arg;
  *result = function->context;
  return napi_ok;
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function function, void* data,
                                          napi_threadsafe_function_call_mode mode) {
  return function ? function->Push(data, mode == napi_tsfn_blocking) : napi_invalid_arg;
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function function) {
  return function ? function->Acquire() : napi_invalid_arg;
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function function,
                                             napi_threadsafe_function_release_mode mode) {
  return function ? function->Release(mode == napi_tsfn_abort) : napi_invalid_arg;
}

napi_status napi_ref_threadsafe_function(napi_env, napi_threadsafe_function function) {
  if (function) function->SetReferenced(true);
  return function ? napi_ok : napi_invalid_arg;
}

napi_status napi_unref_threadsafe_function(napi_env, napi_threadsafe_function function) {
  if (function) function->SetReferenced(false);
  return function ? napi_ok : napi_invalid_arg;
}
