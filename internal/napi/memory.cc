#include "memory.h"

#include <cstring>
#include <utility>

namespace nodus {
namespace {

void ThrowTooLarge(Isolate* isolate) {
  Throw(isolate, Exception::RangeError, "ERR_BUFFER_TOO_LARGE", "Cannot create a Buffer of that size");
}

// V8 drops the last use of memory on any thread, and perhaps after the runtime has closed.
struct Loan {
  static void OnClose(void* self) {
    auto* loan = static_cast<Loan*>(self);
    Local<ArrayBuffer> buffer = loan->buffer.Get(Isolate::GetCurrent());
    std::function<void()> release = loan->End();
    if (!buffer.IsEmpty()) std::ignore = buffer->Detach({});
    release();
  }

  static void OnUnused(void*, size_t, void* share) {
    std::unique_ptr<std::shared_ptr<Loan>> owned(static_cast<std::shared_ptr<Loan>*>(share));
    (*owned)->mailbox->Post([loan = *owned] {
      if (!loan->release) return;
      Host::Of(Isolate::GetCurrent())->RemoveCleanup({OnClose, loan.get()});
      loan->End()();
    });
  }

  std::function<void()> End() {
    std::shared_ptr<Loan> last = std::move(self);
    buffer.Reset();
    return std::exchange(release, {});
  }

  std::shared_ptr<Mailbox> mailbox;
  std::function<void()> release;
  Global<ArrayBuffer> buffer;  // weak
  std::shared_ptr<Loan> self;  // until it ends
};

}  // namespace

MaybeLocal<ArrayBuffer> NewArrayBuffer(Isolate* isolate, size_t size, BackingStoreInitializationMode mode) {
  MaybeLocal<ArrayBuffer> buffer;
  if (size <= ArrayBuffer::kMaxByteLength) buffer = ArrayBuffer::MaybeNew(isolate, size, mode);
  if (buffer.IsEmpty()) ThrowTooLarge(isolate);
  return buffer;
}

MaybeLocal<Object> BufferOver(Isolate* isolate, MaybeLocal<ArrayBuffer> memory, size_t offset, size_t size) {
  Local<Value> buffer;
  if (memory.IsEmpty() || !nodus_isolate::From(isolate)
                               ->CallHook("addonBuffer", {memory.ToLocalChecked(), Number::New(isolate, offset),
                                                          Number::New(isolate, size)})
                               .ToLocal(&buffer)) {
    return {};
  }
  return buffer.As<Object>();
}

MaybeLocal<Object> CopyToBuffer(Isolate* isolate, const void* data, size_t size) {
  Local<ArrayBuffer> memory;
  if (!NewArrayBuffer(isolate, size, BackingStoreInitializationMode::kUninitialized).ToLocal(&memory)) return {};
  if (size > 0) memcpy(memory->Data(), data, size);
  return BufferOver(isolate, memory, 0, size);
}

MaybeLocal<ArrayBuffer> LendMemory(Isolate* isolate, void* data, size_t size, std::function<void()> release) {
  if (size > ArrayBuffer::kMaxByteLength) {
    release();
    ThrowTooLarge(isolate);
    return {};
  }
  Host* host = Host::Of(isolate);
  auto loan = std::make_shared<Loan>(host->mailbox, std::move(release));
  loan->self = loan;
  host->AddCleanup({Loan::OnClose, loan.get()});
  // V8 calls no deleter for a null pointer.
  static char nothing;
  Local<ArrayBuffer> buffer = ArrayBuffer::New(
      isolate,
      ArrayBuffer::NewBackingStore(data ? data : &nothing, data ? size : 0, Loan::OnUnused, new std::shared_ptr(loan)));
  loan->buffer.Reset(isolate, buffer);
  loan->buffer.SetWeak();
  if (!data) std::ignore = buffer->Detach({});
  // In another thread it could outlive its memory.
  if (host->runtime->CallHook("addonPin", {buffer}).IsEmpty()) return {};
  return buffer;
}

}  // namespace nodus
