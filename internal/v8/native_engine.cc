// Natives that the library's own machinery runs on: microtasks, async context, and errors that nobody caught.
#include <cmath>
#include <ctime>

#include "isolate.h"
#include "numbers.h"

namespace nodus {
namespace {

// A promise hook that finds the stack full cannot throw to the program, which is about to overflow it too.
bool IsOverflowInHook(Isolate* isolate, Local<Message> message) {
  constexpr int kDeep = 64;
  return message->Get()->StringEquals(Key(isolate, "Uncaught RangeError: Maximum call stack size exceeded")) &&
         StackTrace::CurrentStackTrace(isolate, kDeep)->GetFrameCount() == kDeep;
}

// V8 reports here what a microtask, a finalizer or a promise hook throws.
void OnMessage(Local<Message> message, Local<Value> error) {
  nodus_isolate* self = nodus_isolate::From(Isolate::GetCurrent());
  if (IsOverflowInHook(self->v8, message)) return;
  if (self->CallHook("uncaught", {error, Locate(self->v8, message)}).IsEmpty()) nodus_terminate(self);
}

void OnPromiseRejection(PromiseRejectMessage message) {
  nodus_isolate* self = nodus_isolate::From(Isolate::GetCurrent());
  // V8 expects no exception from this callback, and the hook can overflow the stack.
  TryCatch caught(self->v8);
  if (message.GetEvent() == kPromiseRejectWithNoHandler) {
    self->CallHook("promiseRejected", {message.GetPromise(), message.GetValue()});
  } else if (message.GetEvent() == kPromiseHandlerAddedAfterReject) {
    self->CallHook("rejectionHandled", {message.GetPromise()});
  }
  if (caught.HasTerminated()) {
    caught.ReThrow();
  } else if (caught.HasCaught()) {
    String::Utf8Value cause(self->v8, Exception::CreateMessage(self->v8, caught.Exception())->Get());
    fprintf(stderr, "Exception in PromiseRejectCallback: %s\n", *cause ? *cause : "a rejection was not tracked");
  }
}

MaybeLocal<Value> PrepareStackTrace(Local<Context> context, Local<Value> error, Local<Array> sites) {
  return nodus_isolate::From(Isolate::GetCurrent())->CallHook("prepareStackTrace", {context->Global(), error, sites});
}

double Now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec * 1e-6;
}

const IsolateSetup setup([](nodus_isolate* self) {
  if (self->creator) return;
  self->v8->SetPrepareStackTraceCallback(PrepareStackTrace);
  self->v8->AddMessageListener(OnMessage);
  self->v8->SetPromiseRejectCallback(OnPromiseRejection);
});

}  // namespace

Local<Value> Locate(Isolate* isolate, Local<Message> message) {
  Local<Context> context = isolate->GetCurrentContext();
  Local<String> source_line;
  if (message.IsEmpty() || !message->GetSourceLine(context).ToLocal(&source_line)) return Undefined(isolate);
  int line = message->GetLineNumber(context).FromMaybe(0);
  // Columns on a script's first line count from its offset, and the source line does not.
  ScriptOrigin origin = message->GetScriptOrigin();
  int shift = line - origin.LineOffset() == 1 ? origin.ColumnOffset() : 0;
  Local<Value> fields[] = {message->GetScriptResourceName(), Integer::New(isolate, line),
                           Integer::New(isolate, message->GetStartColumn() - shift),
                           Integer::New(isolate, message->GetEndColumn() - shift), source_line};
  return Array::New(isolate, fields, std::size(fields));
}

NODUS_NATIVE(engine, locate) {
  args.GetReturnValue().Set(Locate(args.GetIsolate(), Exception::CreateMessage(args.GetIsolate(), args[0])));
}

// describeSafely(value) returns text for any value without running its code.
NODUS_NATIVE(engine, describeSafely) {
  Local<String> text;
  if (args[0]->ToDetailString(args.GetIsolate()->GetCurrentContext()).ToLocal(&text)) args.GetReturnValue().Set(text);
}

// now() returns the monotonic clock in milliseconds. Timers read it too often to ask Go.
NODUS_NATIVE(engine, now) { args.GetReturnValue().Set(Now()); }

// wholeSince(then) rounds the time since then down, which spares allocating a number for the first 24 days.
NODUS_NATIVE(engine, wholeSince) {
  double then = 0;
  NODUS_REQUIRE(ReadNumber(args[0], &then));
  double elapsed = Now() - then;
  if (elapsed >= 0 && elapsed < INT32_MAX) return args.GetReturnValue().Set(static_cast<int32_t>(elapsed));
  args.GetReturnValue().Set(std::floor(elapsed));
}

NODUS_NATIVE(engine, runMicrotasks) { args.GetIsolate()->PerformMicrotaskCheckpoint(); }

NODUS_NATIVE(engine, inMicrotask) {
  args.GetReturnValue().Set(MicrotasksScope::IsRunningMicrotasks(args.GetIsolate()));
}

NODUS_NATIVE(engine, enqueueMicrotask) {
  NODUS_REQUIRE(args[0]->IsFunction());
  args.GetIsolate()->EnqueueMicrotask(args[0].As<Function>());
}

// extras() returns V8's own functions for embedders. Unlike natives, they are inlined into optimized code.
NODUS_NATIVE(engine, extras) {
  args.GetReturnValue().Set(args.GetIsolate()->GetCurrentContext()->GetExtrasBindingObject());
}

}  // namespace nodus
