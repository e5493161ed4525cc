// The node:: functions for Buffers and encodings, for addons on V8's own API.
#include <node_buffer.h>

#include <algorithm>
#include <cstring>

#include "memory.h"

using namespace nodus;

namespace {

// The bytes of a string in one of node::encoding's encodings, as a Buffer.
MaybeLocal<Value> Decode(Isolate* isolate, Local<Value> text, node::encoding encoding) {
  return nodus_isolate::From(isolate)->CallHook("addonDecode", {text, Integer::New(isolate, encoding)});
}

}  // namespace

namespace node {
namespace Buffer {

bool HasInstance(Local<Value> value) { return value->IsArrayBufferView(); }
bool HasInstance(Local<Object> object) { return object->IsArrayBufferView(); }

char* Data(Local<Value> value) {
  Local<ArrayBufferView> view = value.As<ArrayBufferView>();
  return static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset();
}
char* Data(Local<Object> object) { return Data(object.As<Value>()); }

size_t Length(Local<Value> value) { return value.As<ArrayBufferView>()->ByteLength(); }
size_t Length(Local<Object> object) { return Length(object.As<Value>()); }

MaybeLocal<Object> Copy(Isolate* isolate, const char* data, size_t size) { return CopyToBuffer(isolate, data, size); }

MaybeLocal<Object> New(Isolate* isolate, size_t size) {
  return BufferOver(isolate, NewArrayBuffer(isolate, size, BackingStoreInitializationMode::kUninitialized), 0, size);
}

MaybeLocal<Object> New(Isolate* isolate, Local<String> text, enum encoding encoding) {
  Local<Value> buffer;
  return Decode(isolate, text, encoding).ToLocal(&buffer) ? buffer.As<Object>() : MaybeLocal<Object>();
}

MaybeLocal<Object> New(Isolate* isolate, char* data, size_t size, FreeCallback release, void* hint) {
  return BufferOver(isolate, LendMemory(isolate, data, size, [=] { release(data, hint); }), 0, size);
}

MaybeLocal<Object> New(Isolate* isolate, char* data, size_t size) {
  if (size == 0 || size > kMaxLength) {
    free(data);
    return New(isolate, size);
  }
  auto store = ArrayBuffer::NewBackingStore(
      data, size, [](void* data, size_t, void*) { free(data); }, nullptr);
  return BufferOver(isolate, ArrayBuffer::New(isolate, std::move(store)), 0, size);
}

MaybeLocal<Uint8Array> New(Isolate* isolate, Local<ArrayBuffer> memory, size_t offset, size_t size) {
  Local<Object> buffer;
  return BufferOver(isolate, memory, offset, size).ToLocal(&buffer) ? buffer.As<Uint8Array>()
                                                                    : MaybeLocal<Uint8Array>();
}

}  // namespace Buffer

MaybeLocal<Value> TryEncode(Isolate* isolate, const char* data, size_t size, enum encoding encoding) {
  Local<Object> buffer;
  if (!CopyToBuffer(isolate, data, size).ToLocal(&buffer)) return {};
  return nodus_isolate::From(isolate)->CallHook("addonEncode", {buffer, Integer::New(isolate, encoding)});
}

MaybeLocal<Value> TryEncode(Isolate* isolate, const uint16_t* units, size_t length) {
  return TryEncode(isolate, reinterpret_cast<const char*>(units), length * 2, UCS2);
}

Local<Value> Encode(Isolate* isolate, const char* data, size_t size, enum encoding encoding) {
  return TryEncode(isolate, data, size, encoding).FromMaybe(Local<Value>());
}

Local<Value> Encode(Isolate* isolate, const uint16_t* units, size_t length) {
  return TryEncode(isolate, units, length).FromMaybe(Local<Value>());
}

ssize_t DecodeBytes(Isolate* isolate, Local<Value> text, enum encoding encoding) {
  Local<Value> buffer;
  return Decode(isolate, text, encoding).ToLocal(&buffer) ? ssize_t(Buffer::Length(buffer)) : -1;
}

ssize_t DecodeWrite(Isolate* isolate, char* out, size_t room, Local<Value> text, enum encoding encoding) {
  Local<Value> buffer;
  if (!Decode(isolate, text, encoding).ToLocal(&buffer)) return -1;
  return buffer.As<ArrayBufferView>()->CopyContents(out, room);
}

}  // namespace node
