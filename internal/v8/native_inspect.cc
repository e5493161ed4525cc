// Natives that show what JavaScript cannot see of a value or of the stack.
#include <cstring>

#include "isolate.h"

namespace nodus {
namespace {

void ReturnArray(const Args& args, std::initializer_list<Local<Value>> items) {
  args.GetReturnValue().Set(Array::New(args.GetIsolate(), const_cast<Local<Value>*>(items.begin()), items.size()));
}

Local<Value> OrEmpty(Isolate* isolate, Local<String> text) { return text.IsEmpty() ? String::Empty(isolate) : text; }

}  // namespace

// [state, result], where the state is 0 for pending, 1 for fulfilled and 2 for rejected.
NODUS_NATIVE(inspect, promiseDetails) {
  NODUS_REQUIRE(args[0]->IsPromise());
  Local<Promise> promise = args[0].As<Promise>();
  Local<Value> state = Integer::New(args.GetIsolate(), promise->State());
  if (promise->State() == Promise::kPending) return ReturnArray(args, {state});
  ReturnArray(args, {state, promise->Result()});
}

// [target, handler], both null once the proxy is revoked.
NODUS_NATIVE(inspect, proxyDetails) {
  NODUS_REQUIRE(args[0]->IsProxy());
  Local<Proxy> proxy = args[0].As<Proxy>();
  ReturnArray(args, {proxy->GetTarget(), proxy->GetHandler()});
}

// [entries, whether they alternate keys and values] of a collection or of its iterator, which does not advance.
NODUS_NATIVE(inspect, previewEntries) {
  NODUS_REQUIRE(args[0]->IsObject());
  bool paired = false;
  Local<Array> entries;
  if (!args[0].As<Object>()->PreviewEntries(&paired).ToLocal(&entries)) return;
  ReturnArray(args, {entries, Boolean::New(args.GetIsolate(), paired)});
}

// An object's own keys without its indices: the enumerable ones, or all if the second argument is true.
NODUS_NATIVE(inspect, namedKeys) {
  NODUS_REQUIRE(args[0]->IsObject());
  Local<Array> keys;
  PropertyFilter filter = args[1]->IsTrue() ? ALL_PROPERTIES : ONLY_ENUMERABLE;
  if (args[0]
          .As<Object>()
          ->GetPropertyNames(args.GetIsolate()->GetCurrentContext(), KeyCollectionMode::kOwnOnly, filter,
                             IndexFilter::kSkipIndices)
          .ToLocal(&keys)) {
    args.GetReturnValue().Set(keys);
  }
}

NODUS_NATIVE(inspect, constructorName) {
  NODUS_REQUIRE(args[0]->IsObject());
  args.GetReturnValue().Set(args[0].As<Object>()->GetConstructorName());
}

NODUS_NATIVE(inspect, externalAddress) {
  NODUS_REQUIRE(args[0]->IsExternal());
  auto address = reinterpret_cast<uintptr_t>(args[0].As<External>()->Value(kExternalPointerTypeTagDefault));
  args.GetReturnValue().Set(BigInt::NewFromUnsigned(args.GetIsolate(), address));
}

// Whether two views or buffers hold the same bytes.
NODUS_NATIVE(inspect, sameBytes) {
  for (int i : {0, 1}) {
    NODUS_REQUIRE(args[i]->IsArrayBufferView() || args[i]->IsArrayBuffer() || args[i]->IsSharedArrayBuffer());
  }
  Bytes a = BytesOf(args[0]);
  Bytes b = BytesOf(args[1]);
  args.GetReturnValue().Set(a.size == b.size && (a.size == 0 || std::memcmp(a.data, b.data, a.size) == 0));
}

NODUS_NATIVE(inspect, markHandled) {
  NODUS_REQUIRE(args[0]->IsPromise());
  args[0].As<Promise>()->MarkAsHandled();
}

// The name of the nearest script outside the library, among that many frames of the stack.
NODUS_NATIVE(inspect, callerScript) {
  NODUS_REQUIRE(args[0]->IsInt32());
  Isolate* isolate = args.GetIsolate();
  Local<StackTrace> stack = StackTrace::CurrentStackTrace(isolate, args[0].As<Int32>()->Value());
  for (int i = 0; i < stack->GetFrameCount(); i++) {
    Local<Value> script = OrEmpty(isolate, stack->GetFrame(isolate, i)->GetScriptName());
    String::Utf8Value name(isolate, script);
    if (name.length() > 0 && !std::string_view(*name).starts_with("node:")) return args.GetReturnValue().Set(script);
  }
}

// The top frames of the stack, each as [function name, script id, script name, line, column].
NODUS_NATIVE(inspect, callSites) {
  NODUS_REQUIRE(args[0]->IsInt32());
  Isolate* isolate = args.GetIsolate();
  Local<StackTrace> stack = StackTrace::CurrentStackTrace(isolate, args[0].As<Int32>()->Value());
  LocalVector<Value> sites(isolate);
  for (int i = 0; i < stack->GetFrameCount(); i++) {
    Local<StackFrame> frame = stack->GetFrame(isolate, i);
    Local<Value> fields[] = {OrEmpty(isolate, frame->GetFunctionName()), Integer::New(isolate, frame->GetScriptId()),
                             OrEmpty(isolate, frame->GetScriptName()), Integer::New(isolate, frame->GetLineNumber()),
                             Integer::New(isolate, frame->GetColumn())};
    sites.push_back(Array::New(isolate, fields, std::size(fields)));
  }
  args.GetReturnValue().Set(Array::New(isolate, sites.data(), sites.size()));
}

}  // namespace nodus
