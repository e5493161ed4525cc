// WebAssembly.compileStreaming and instantiateStreaming, which V8 offers once it can ask us for a module's bytes.
#include "isolate.h"

namespace nodus {
namespace {

// finish(bytes, url) hands over the module, and finish(error) fails.
void Finish(const Args& args) {
  Isolate* isolate = args.GetIsolate();
  std::shared_ptr<WasmStreaming> streaming = WasmStreaming::Unpack(isolate, args.Data());
  if (!args[0]->IsArrayBufferView() || !args[1]->IsString()) return streaming->Abort(args[0]);
  String::Utf8Value url(isolate, args[1]);
  Bytes bytes = BytesOf(args[0]);
  if (url.length() > 0) streaming->SetUrl(*url, url.length());
  streaming->OnBytesReceived(reinterpret_cast<const uint8_t*>(bytes.data), bytes.size);
  streaming->Finish({});
}

}  // namespace

void StreamWasm(const Args& args) {
  nodus_isolate* self = nodus_isolate::From(args.GetIsolate());
  Local<Function> finish;
  if (!Function::New(self->Context(), Finish, args.Data(), 0, ConstructorBehavior::kThrow).ToLocal(&finish)) return;
  self->CallHook("streamWasm", {args[0], finish}).IsEmpty();
}

}  // namespace nodus
