// From JavaScript values to cells.
#include <bit>
#include <cstring>

#include "numbers.h"
#include "text.h"
#include "wire.h"

namespace nodus {
namespace {

constexpr int kMaxDepth = 128;

uint8_t ElementType(Local<Value> view) {
  if (view->IsUint8Array()) return NODUS_BUFFER;
  if (view->IsFloat64Array()) return NODUS_FLOAT64;
  if (view->IsInt32Array()) return NODUS_INT32;
  if (view->IsUint32Array()) return NODUS_UINT32;
  if (view->IsUint16Array()) return NODUS_UINT16;
  if (view->IsBigInt64Array()) return NODUS_BIGINT64;
  return NODUS_OTHER_VIEW;
}

bool FitsCell(Local<Value> value) {
  bool fits = !value->IsObject();
  if (value->IsBigInt()) value.As<BigInt>()->Int64Value(&fits);
  return fits;
}

std::shared_ptr<BackingStore> StoreOf(Local<Value> value) {
  if (value->IsArrayBufferView()) return value.As<ArrayBufferView>()->Buffer()->GetBackingStore();
  if (value->IsArrayBuffer()) return value.As<ArrayBuffer>()->GetBackingStore();
  return value.As<SharedArrayBuffer>()->GetBackingStore();
}

}  // namespace

Bytes BytesOf(Local<Value> value) {
  if (value->IsArrayBufferView()) {
    auto view = value.As<ArrayBufferView>();
    size_t size = view->ByteLength();
    if (size == 0) return {nullptr, 0};
    return {static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset(), size};
  }
  if (value->IsArrayBuffer()) {
    return {static_cast<char*>(value.As<ArrayBuffer>()->Data()), value.As<ArrayBuffer>()->ByteLength()};
  }
  return {static_cast<char*>(value.As<SharedArrayBuffer>()->Data()), value.As<SharedArrayBuffer>()->ByteLength()};
}

Frame::~Frame() {
  for (size_t offset : slot_cells_) {
    nodus_cell* cell = At(offset);
    if (!cell->kept) self_->FreeSlot(cell->slot, cell->kind == NODUS_HANDLE ? cell->size : 0);
  }
  if (data_ != small_) free(data_);
}

nodus_cell* Frame::Append(uint8_t kind, size_t inline_capacity) {
  size_t needed = size_ + sizeof(nodus_cell) + inline_capacity + 8;
  if (needed > capacity_) {
    capacity_ = std::max(needed, capacity_ * 2);
    void* grown = realloc(data_ == small_ ? nullptr : data_, capacity_);
    if (!grown) abort();
    if (data_ == small_) memcpy(grown, small_, size_);
    data_ = static_cast<char*>(grown);
  }
  nodus_cell* cell = At(size_);
  *cell = {kind, 0, 0, 0, 0, 0};
  size_ += sizeof(nodus_cell);
  return cell;
}

bool Frame::Add(Local<Value> value, int mode, int depth) {
  if (mode == NODUS_MODE_HANDLE || (mode == NODUS_MODE_SHALLOW && depth > 0 && !FitsCell(value))) {
    AddHandle(value);
  } else if (value->IsString()) {
    AddString(value.As<String>(), mode);
  } else if (value->IsUndefined()) {
    Append(NODUS_UNDEFINED);
  } else if (double number; ReadNumber(value, &number)) {
    Append(NODUS_NUMBER)->bits = std::bit_cast<uint64_t>(number);
  } else if (value->IsArrayBufferView() || value->IsArrayBuffer() || value->IsSharedArrayBuffer()) {
    AddView(value, mode);
  } else if (value->IsBoolean()) {
    Append(NODUS_BOOLEAN)->bits = value->IsTrue();
  } else if (value->IsNull()) {
    Append(NODUS_NULL);
  } else if (value->IsBigInt()) {
    bool fits_signed, fits_unsigned;
    value.As<BigInt>()->Int64Value(&fits_signed);
    uint64_t bits = value.As<BigInt>()->Uint64Value(&fits_unsigned);
    if (!fits_signed && !fits_unsigned) {
      Throw(self_->v8, Exception::RangeError, "ERR_OUT_OF_RANGE", "A BigInt passed to Go must fit in 64 bits");
      return false;
    }
    nodus_cell* cell = Append(NODUS_BIGINT);
    cell->bits = bits;
    cell->type = !fits_signed;
  } else if (value->IsFunction() || !value->IsObject()) {
    AddHandle(value);
  } else if (depth >= kMaxDepth) {
    Throw(self_->v8, Exception::RangeError, "ERR_OUT_OF_RANGE",
          "A value passed to Go is circular or nested too deeply");
    return false;
  } else if (value->IsArray()) {
    return AddArray(value.As<Array>(), mode, depth);
  } else {
    return AddObject(value.As<Object>(), mode, depth);
  }
  return true;
}

void Frame::AddString(Local<String> text, int mode) {
  size_t length = text->Length();
  nodus_cell* cell;
  if (mode == NODUS_MODE_LATIN1) {
    cell = Append(NODUS_LATIN1, length);
    text->WriteOneByteV2(self_->v8, 0, length, reinterpret_cast<uint8_t*>(cell + 1));
    cell->size = length;
  } else {
    // Room for the worst case saves a pass to measure; pages that stay untouched cost nothing.
    size_t capacity = length * 3;
    cell = Append(NODUS_UTF8, capacity);
    cell->size = WriteUtf8(self_->v8, text, reinterpret_cast<char*>(cell + 1), capacity);
  }
  size_ += (cell->size + 7) & ~size_t{7};
}

void Frame::AddView(Local<Value> value, int mode) {
  PendingView view = {size_, value, mode == NODUS_MODE_PINNED};
  Append(NODUS_VIEW)->type = ElementType(value);
  if (view_count_ < kDirectViews) {
    views_[view_count_++] = view;
  } else {
    more_views_.push_back(view);
  }
}

void Frame::AddHandle(Local<Value> value) {
  slot_cells_.push_back(size_);
  nodus_cell* cell = Append(NODUS_HANDLE);
  cell->slot = self_->NewSlot();
  cell->type = value->IsFunction();
  Slot& slot = self_->slots[cell->slot];
  cell->size = slot.generation;
  slot.value.Reset(self_->v8, value);
  if (cell->type) {
    Local<Data> async_context = self_->v8->GetContinuationPreservedEmbedderDataV2();
    if (!async_context.As<Value>()->IsUndefined()) slot.async_context.Reset(self_->v8, async_context);
  }
}

bool Frame::AddArray(Local<Array> array, int mode, int depth) {
  Local<Context> context = self_->Context();
  uint32_t length = array->Length();
  // A sparse array claims any length for free.
  if (length > 1 << 26) {
    Throw(self_->v8, Exception::RangeError, "ERR_OUT_OF_RANGE", "An array passed to Go is too long");
    return false;
  }
  Append(NODUS_ARRAY)->size = length;
  for (uint32_t i = 0; i < length; i++) {
    Local<Value> element;
    if (!array->Get(context, i).ToLocal(&element) || !Add(element, mode, depth + 1)) return false;
  }
  return true;
}

bool Frame::AddObject(Local<Object> object, int mode, int depth) {
  Local<Context> context = self_->Context();
  Local<Array> keys;
  auto filter = static_cast<PropertyFilter>(ONLY_ENUMERABLE | SKIP_SYMBOLS);
  if (!object->GetOwnPropertyNames(context, filter, KeyConversionMode::kConvertToString).ToLocal(&keys)) return false;
  uint32_t count = keys->Length();
  Append(NODUS_OBJECT)->size = count;
  for (uint32_t i = 0; i < count; i++) {
    Local<Value> key, value;
    if (!keys->Get(context, i).ToLocal(&key) || !object->Get(context, key).ToLocal(&value)) return false;
    AddString(key.As<String>(), NODUS_MODE_PLAIN);
    if (!Add(value, mode, depth + 1)) return false;
  }
  return true;
}

void Frame::Fill(const PendingView& view) {
  Bytes bytes = BytesOf(view.value);
  nodus_cell* cell = At(view.offset);
  cell->bits = reinterpret_cast<uint64_t>(bytes.data);
  cell->size = bytes.size;
  if (view.pin && bytes.size > 0) {
    cell->slot = self_->NewSlot();
    const auto& store = self_->slots[cell->slot].pin = StoreOf(view.value);
    if (store->IsResizableByUserJavaScript() && !store->IsShared()) cell->type |= NODUS_SHRINKABLE;
    slot_cells_.push_back(view.offset);
  }
}

void* Frame::Finish() {
  for (size_t i = 0; i < view_count_; i++) Fill(views_[i]);
  for (const PendingView& view : more_views_) Fill(view);
  return data_;
}

}  // namespace nodus
