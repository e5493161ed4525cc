// Node-API: ArrayBuffers, their views, and Buffers.
#include "env.h"
#include "memory.h"

using namespace nodus;

namespace {

template <class View>
Local<Value> NewView(Local<Value> buffer, size_t offset, size_t length) {
  if (buffer->IsArrayBuffer()) return View::New(buffer.As<ArrayBuffer>(), offset, length);
  return View::New(buffer.As<SharedArrayBuffer>(), offset, length);
}

struct ViewType {
  const char* name;
  size_t width;
  bool (Value::*test)() const;
  Local<Value> (*make)(Local<Value>, size_t, size_t);
};

#define VIEW_TYPE(Type, width) \
  { #Type, width, &Value::Is##Type, NewView < Type> }

// By napi_typedarray_type.
const ViewType kViewTypes[] = {
    VIEW_TYPE(Int8Array, 1),     VIEW_TYPE(Uint8Array, 1),     VIEW_TYPE(Uint8ClampedArray, 1),
    VIEW_TYPE(Int16Array, 2),    VIEW_TYPE(Uint16Array, 2),    VIEW_TYPE(Int32Array, 4),
    VIEW_TYPE(Uint32Array, 4),   VIEW_TYPE(Float32Array, 4),   VIEW_TYPE(Float64Array, 8),
    VIEW_TYPE(BigInt64Array, 8), VIEW_TYPE(BigUint64Array, 8), VIEW_TYPE(Float16Array, 2),
};

bool IsAnyBuffer(napi_value value) { return FromApi(value)->IsArrayBuffer() || FromApi(value)->IsSharedArrayBuffer(); }

bool Fits(napi_value buffer, size_t offset, size_t length, size_t width) {
  size_t size = BytesOf(FromApi(buffer)).size;
  return offset <= size && length <= (size - offset) / width;
}

napi_status RefuseRange(napi_env env, const char* code, const std::string& message) {
  napi_throw_range_error(env, code, message.c_str());
  return env->Report(napi_pending_exception);
}

// Asking for the buffer moves a small array off the heap, so that its address stays put.
napi_status DescribeView(napi_env env, Local<ArrayBufferView> view, void** data, napi_value* buffer, size_t* offset) {
  if (data) *data = static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset();
  if (buffer) *buffer = ToApi(view->Buffer());
  if (offset) *offset = view->ByteOffset();
  return env->Report(napi_ok);
}

MaybeLocal<ArrayBuffer> Lend(napi_env env, size_t size, Finalizer finalizer) {
  return LendMemory(env->isolate, finalizer.data, size, [=] { env->Finalize(finalizer); });
}

napi_status GiveBuffer(Catcher* catcher, napi_env env, MaybeLocal<Object> made, void** data, napi_value* result) {
  napi_status status = catcher->Give(made, result);
  return status == napi_ok ? napi_get_buffer_info(env, *result, data, nullptr) : status;
}

}  // namespace

napi_status napi_create_arraybuffer(napi_env env, size_t size, void** data, napi_value* result) {
  BEGIN_SCRIPT(result);
  napi_status status =
      catcher.Give(NewArrayBuffer(env->isolate, size, BackingStoreInitializationMode::kZeroInitialized), result);
  return status == napi_ok ? napi_get_arraybuffer_info(env, *result, data, nullptr) : status;
}

napi_status node_api_create_sharedarraybuffer(napi_env env, size_t size, void** data, napi_value* result) {
  BEGIN_SCRIPT(result);
  EXPECT(size <= ArrayBuffer::kMaxByteLength, napi_invalid_arg);
  napi_status status = catcher.Give(SharedArrayBuffer::MaybeNew(env->isolate, size), result);
  return status == napi_ok ? napi_get_arraybuffer_info(env, *result, data, nullptr) : status;
}

napi_status napi_create_external_arraybuffer(napi_env env, void* data, size_t size, napi_finalize finalize, void* hint,
                                             napi_value* result) {
  BEGIN_SCRIPT(result);
  return catcher.Give(Lend(env, size, {finalize, data, hint}), result);
}

napi_status node_api_create_external_sharedarraybuffer(napi_env env, void* data, size_t size,
                                                       node_api_noenv_finalize finalize, void* hint,
                                                       napi_value* result) {
  BEGIN_SCRIPT(result);
  EXPECT(size <= ArrayBuffer::kMaxByteLength, napi_invalid_arg);
  using Release = std::pair<node_api_noenv_finalize, void*>;
  auto release = [](void* data, size_t, void* pointer) {
    std::unique_ptr<Release> how(static_cast<Release*>(pointer));
    if (how->first) how->first(data, how->second);
  };
  auto store = SharedArrayBuffer::NewBackingStore(data, size, release, new Release(finalize, hint));
  return Give(env, SharedArrayBuffer::New(env->isolate, std::move(store)), result);
}

napi_status napi_get_arraybuffer_info(napi_env env, napi_value buffer, void** data, size_t* size) {
  BEGIN(buffer);
  EXPECT(IsAnyBuffer(buffer), napi_invalid_arg);
  Bytes bytes = BytesOf(FromApi(buffer));
  if (data) *data = bytes.data;
  if (size) *size = bytes.size;
  return env->Report(napi_ok);
}

napi_status napi_detach_arraybuffer(napi_env env, napi_value value) {
  BEGIN(value);
  AS(ArrayBuffer, buffer, value, napi_arraybuffer_expected);
  EXPECT(buffer->IsDetachable() && buffer->Detach({}).IsJust(), napi_detachable_arraybuffer_expected);
  return env->Report(napi_ok);
}

napi_status napi_is_detached_arraybuffer(napi_env env, napi_value value, bool* result) {
  BEGIN(value, result);
  *result = FromApi(value)->IsArrayBuffer() && FromApi(value).As<ArrayBuffer>()->WasDetached();
  return env->Report(napi_ok);
}

napi_status napi_create_typedarray(napi_env env, napi_typedarray_type type, size_t length, napi_value buffer,
                                   size_t offset, napi_value* result) {
  BEGIN_SCRIPT(buffer, result);
  EXPECT(IsAnyBuffer(buffer) && unsigned(type) < std::size(kViewTypes), napi_invalid_arg);
  const ViewType& view = kViewTypes[type];
  if (offset % view.width != 0) {
    return RefuseRange(
        env, "ERR_NAPI_INVALID_TYPEDARRAY_ALIGNMENT",
        std::string("start offset of ") + view.name + " should be a multiple of " + std::to_string(view.width));
  }
  if (!Fits(buffer, offset, length, view.width)) {
    return RefuseRange(env, "ERR_NAPI_INVALID_TYPEDARRAY_LENGTH", "Invalid typed array length");
  }
  return Give(env, view.make(FromApi(buffer), offset, length), result);
}

napi_status napi_get_typedarray_info(napi_env env, napi_value value, napi_typedarray_type* type, size_t* length,
                                     void** data, napi_value* buffer, size_t* offset) {
  BEGIN(value);
  AS(TypedArray, view, value, napi_invalid_arg);
  for (size_t i = 0; type && i < std::size(kViewTypes); i++) {
    if (!(*view->*kViewTypes[i].test)()) continue;
    *type = static_cast<napi_typedarray_type>(i);
    break;
  }
  if (length) *length = view->Length();
  return DescribeView(env, view, data, buffer, offset);
}

napi_status napi_create_dataview(napi_env env, size_t size, napi_value buffer, size_t offset, napi_value* result) {
  BEGIN_SCRIPT(buffer, result);
  EXPECT(IsAnyBuffer(buffer), napi_invalid_arg);
  if (!Fits(buffer, offset, size, 1)) {
    return RefuseRange(
        env, "ERR_NAPI_INVALID_DATAVIEW_ARGS",
        "byte_offset + byte_length should be less than or equal to the size in bytes of the array passed in");
  }
  return Give(env, NewView<DataView>(FromApi(buffer), offset, size), result);
}

napi_status napi_get_dataview_info(napi_env env, napi_value value, size_t* size, void** data, napi_value* buffer,
                                   size_t* offset) {
  BEGIN(value);
  AS(DataView, view, value, napi_invalid_arg);
  if (size) *size = view->ByteLength();
  return DescribeView(env, view, data, buffer, offset);
}

napi_status napi_create_buffer(napi_env env, size_t size, void** data, napi_value* result) {
  BEGIN_SCRIPT(result);
  auto memory = NewArrayBuffer(env->isolate, size, BackingStoreInitializationMode::kUninitialized);
  return GiveBuffer(&catcher, env, BufferOver(env->isolate, memory, 0, size), data, result);
}

napi_status napi_create_buffer_copy(napi_env env, size_t size, const void* source, void** data, napi_value* result) {
  BEGIN_SCRIPT(result);
  return GiveBuffer(&catcher, env, CopyToBuffer(env->isolate, source, size), data, result);
}

napi_status napi_create_external_buffer(napi_env env, size_t size, void* data, napi_finalize finalize, void* hint,
                                        napi_value* result) {
  BEGIN_SCRIPT(result);
  return catcher.Give(BufferOver(env->isolate, Lend(env, size, {finalize, data, hint}), 0, size), result);
}

napi_status node_api_create_buffer_from_arraybuffer(napi_env env, napi_value value, size_t offset, size_t size,
                                                    napi_value* result) {
  BEGIN_SCRIPT(value, result);
  AS(ArrayBuffer, memory, value, napi_invalid_arg);
  if (!Fits(value, offset, size, 1))
    return RefuseRange(env, "ERR_OUT_OF_RANGE", "The byte offset + length is out of range");
  return catcher.Give(BufferOver(env->isolate, memory, offset, size), result);
}

napi_status napi_get_buffer_info(napi_env env, napi_value value, void** data, size_t* size) {
  BEGIN(value);
  AS(ArrayBufferView, view, value, napi_invalid_arg);
  if (size) *size = view->ByteLength();
  return DescribeView(env, view, data, nullptr, nullptr);
}
