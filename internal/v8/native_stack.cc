// The stack as the loop's diagnostics show it.
#include <unistd.h>

#include <string>

#include "isolate.h"

namespace nodus {
namespace {

std::string TextOf(Isolate* isolate, Local<String> text) {
  return text.IsEmpty() ? "" : *String::Utf8Value(isolate, text);
}

bool IsLibrary(Isolate* isolate, Local<StackFrame> frame) {
  constexpr std::string_view kPrefix = "node:";
  Local<String> file = frame->GetScriptName();
  uint8_t start[kPrefix.size()];
  if (file.IsEmpty() || size_t(file->Length()) < sizeof start) return file.IsEmpty();
  file->WriteOneByteV2(isolate, 0, sizeof start, start);
  return kPrefix == std::string_view(reinterpret_cast<char*>(start), sizeof start);
}

std::string Describe(Isolate* isolate, Local<StackFrame> frame) {
  std::string place = TextOf(isolate, frame->GetScriptName()) + ":" + std::to_string(frame->GetLineNumber()) + ":" +
                      std::to_string(frame->GetColumn());
  std::string function = TextOf(isolate, frame->GetFunctionName());
  return function.empty() ? place : function + " (" + place + ")";
}

void PrintStack(Isolate* isolate, void*) {
  constexpr int kMaxFrames = 32;
  HandleScope handles(isolate);
  Local<StackTrace> stack = StackTrace::CurrentStackTrace(isolate, kMaxFrames);
  std::string text;
  for (int i = 0; i < stack->GetFrameCount(); i++)
    text += "    at " + Describe(isolate, stack->GetFrame(isolate, i)) + "\n";
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

// programFrame() describes the innermost frame that is not the library's, if one is near.
NODUS_NATIVE(stack, programFrame) {
  Isolate* isolate = args.GetIsolate();
  // Each frame costs time, and the program's is usually among the first.
  for (int depth : {10, 32}) {
    Local<StackTrace> stack = StackTrace::CurrentStackTrace(isolate, depth);
    for (int i = 0; i < stack->GetFrameCount(); i++) {
      Local<StackFrame> frame = stack->GetFrame(isolate, i);
      if (!IsLibrary(isolate, frame)) return args.GetReturnValue().Set(Key(isolate, Describe(isolate, frame)));
    }
    if (stack->GetFrameCount() < depth) return;
  }
}

}  // namespace nodus

void nodus_print_stack(nodus_isolate* self) { self->v8->RequestInterrupt(nodus::PrintStack, nullptr); }
