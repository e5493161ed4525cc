// From cells to JavaScript values.
#include <bit>
#include <cstring>

#include "allocator.h"
#include "text.h"
#include "wire.h"

namespace nodus {
namespace {

bool HasInlineBytes(uint8_t kind) { return kind == NODUS_UTF8 || kind == NODUS_LATIN1 || kind == NODUS_BYTES; }

class StaticAscii final : public String::ExternalOneByteStringResource {
 public:
  StaticAscii(const char* data, size_t size) : data_(data), size_(size) {}
  const char* data() const override { return data_; }
  size_t length() const override { return size_; }

 private:
  const char* data_;
  size_t size_;
};

MaybeLocal<Value> NewString(Isolate* isolate, uint8_t kind, const char* data, size_t size,
                            NewStringType type = NewStringType::kNormal) {
  Local<String> text;
  if (size <= static_cast<size_t>(String::kMaxLength)) {
    MaybeLocal<String> made = kind == NODUS_LATIN1
                                  ? String::NewFromOneByte(isolate, reinterpret_cast<const uint8_t*>(data), type, size)
                              : type == NewStringType::kNormal ? ReadUtf8(isolate, {data, size})
                                                               : String::NewFromUtf8(isolate, data, type, size);
    if (made.ToLocal(&text)) return text;
  }
  ThrowStringTooLong(isolate);
  return {};
}

MaybeLocal<Value> NewView(nodus_isolate* self, uint8_t type, Local<ArrayBuffer> buffer) {
  self->allocator->AtSafePoint();
  size_t size = buffer->ByteLength();
  switch (type) {
    case NODUS_UINT16:
      return Uint16Array::New(buffer, 0, size / 2);
    case NODUS_INT32:
      return Int32Array::New(buffer, 0, size / 4);
    case NODUS_UINT32:
      return Uint32Array::New(buffer, 0, size / 4);
    case NODUS_FLOAT64:
      return Float64Array::New(buffer, 0, size / 8);
    case NODUS_BIGINT64:
      return BigInt64Array::New(buffer, 0, size / 8);
    default:
      return self->CallHook("wrapBuffer", {buffer});
  }
}

MaybeLocal<Value> CopyToView(nodus_isolate* self, uint8_t type, const void* data, size_t size) {
  Local<ArrayBuffer> buffer;
  if (!ArrayBuffer::MaybeNew(self->v8, size, BackingStoreInitializationMode::kUninitialized).ToLocal(&buffer)) {
    Throw(self->v8, Exception::RangeError, "ERR_MEMORY_ALLOCATION_FAILED", "Failed to allocate memory");
    return {};
  }
  if (size > 0) memcpy(buffer->Data(), data, size);
  return NewView(self, type, buffer);
}

}  // namespace

MaybeLocal<Value> NewBuffer(nodus_isolate* self, const void* data, size_t size) {
  return CopyToView(self, NODUS_BUFFER, data, size);
}

nodus_cell Reader::Next() {
  nodus_cell cell = Peek();
  offset_ += sizeof cell + (HasInlineBytes(cell.kind) ? (cell.size + 7) & ~uint64_t{7} : 0);
  return cell;
}

MaybeLocal<Value> Reader::Read() {
  Isolate* isolate = self_->v8;
  const char* inline_bytes = buffer_->data + offset_ + sizeof(nodus_cell);
  nodus_cell cell = Next();
  char* address = reinterpret_cast<char*>(cell.bits);
  switch (cell.kind) {
    case NODUS_NULL:
      return Null(isolate);
    case NODUS_BOOLEAN:
      return Boolean::New(isolate, cell.bits);
    case NODUS_NUMBER:
      return Number::New(isolate, std::bit_cast<double>(cell.bits));
    case NODUS_BIGINT:
      return cell.type ? BigInt::NewFromUnsigned(isolate, cell.bits) : BigInt::New(isolate, cell.bits);
    case NODUS_UTF8:
    case NODUS_LATIN1:
      return NewString(isolate, cell.kind, inline_bytes, cell.size);
    case NODUS_OWNED_UTF8: {
      MaybeLocal<Value> text = NewString(isolate, NODUS_UTF8, address, cell.size);
      free(address);
      return text;
    }
    case NODUS_STATIC_ASCII:
      return String::NewExternalOneByte(isolate, new StaticAscii(address, cell.size)).ToLocalChecked();
    case NODUS_BYTES:
      return CopyToView(self_, cell.type, inline_bytes, cell.size);
    case NODUS_OWNED_BYTES:
      return NewView(self_, cell.type, ArrayBuffer::New(isolate, self_->allocator->Adopt(address, cell.size)));
    case NODUS_STATIC_BYTES:
      return NewView(self_, cell.type,
                     ArrayBuffer::New(isolate, ArrayBuffer::NewBackingStore(address, cell.size,
                                                                            BackingStore::EmptyDeleter, nullptr)));
    case NODUS_HANDLE: {
      const Slot& slot = self_->slots[cell.slot];
      if (slot.generation == cell.size && !slot.value.IsEmpty()) return slot.value.Get(isolate);
      return Undefined(isolate);
    }
    case NODUS_ARRAY: {
      LocalVector<Value> elements(isolate);
      if (!ReadAll(cell.size, &elements)) return {};
      return Array::New(isolate, elements.data(), elements.size());
    }
    case NODUS_OBJECT:
      return ReadObject(cell.size);
    case NODUS_ERROR: {
      Local<Value> fields;
      if (!Read().ToLocal(&fields)) return {};
      return self_->CallHook("makeError", {fields});
    }
    default:
      return Undefined(isolate);
  }
}

bool Reader::ReadAll(size_t count, LocalVector<Value>* out) {
  out->reserve(count);
  while (count-- > 0) {
    Local<Value> value;
    if (!Read().ToLocal(&value)) {
      Skip(count);
      return false;
    }
    out->push_back(value);
  }
  return true;
}

MaybeLocal<Value> Reader::ReadObject(size_t pairs) {
  Local<Object> object = Object::New(self_->v8);
  while (pairs-- > 0) {
    const char* name = buffer_->data + offset_ + sizeof(nodus_cell);
    nodus_cell cell = Next();
    Local<String> key = Key(self_->v8, {name, cell.size});
    Local<Value> value;
    if (!Read().ToLocal(&value) || object->CreateDataProperty(self_->Context(), key, value).IsNothing()) {
      Skip(pairs * 2);
      return {};
    }
  }
  return object;
}

void Reader::Skip(size_t count) {
  while (count-- > 0) {
    nodus_cell cell = Next();
    if (cell.kind == NODUS_OWNED_BYTES || cell.kind == NODUS_OWNED_UTF8) free(reinterpret_cast<void*>(cell.bits));
    if (cell.kind == NODUS_ARRAY) count += cell.size;
    if (cell.kind == NODUS_OBJECT) count += cell.size * 2;
    if (cell.kind == NODUS_ERROR) count++;
    if (cell.kind == NODUS_EVENT) count += cell.size + 1;
  }
}

}  // namespace nodus
