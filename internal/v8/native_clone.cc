// Structured cloning. A value is packed into a parcel, which any isolate can unpack; Go moves only its address.
#include "compile.h"
#include "isolate.h"

namespace nodus {
namespace {

struct Section {
  std::unique_ptr<uint8_t, decltype(&free)> bytes = {nullptr, free};
  size_t size = 0;
};

struct Contents {
  Section value;
  // Each describes the library's objects that the section before it mentions.
  std::vector<Section> descriptions;
  std::vector<std::shared_ptr<BackingStore>> transferred, shared;
  std::vector<CompiledWasmModule> modules;
  // The channels of a broadcast all get the same parcel.
  std::atomic<size_t> holders = 1;
};

struct Release {
  void operator()(Contents* contents) const {
    if (--contents->holders == 0) delete contents;
  }
};
using Parcel = std::unique_ptr<Contents, Release>;

// The parcels that an isolate's JavaScript holds, each for a moment. An id is an index plus one.
class Counter : public NativeState {
 public:
  uint32_t Put(Parcel parcel) {
    parcels_.push_back(std::move(parcel));
    return parcels_.size();
  }

  Parcel Take(uint32_t id) {
    if (id == 0 || id > parcels_.size()) return nullptr;
    Parcel parcel = std::move(parcels_[id - 1]);
    while (!parcels_.empty() && !parcels_.back()) parcels_.pop_back();
    return parcel;
  }

 private:
  std::vector<Parcel> parcels_;
};

Counter& CounterOf(Isolate* isolate) { return nodus_isolate::From(isolate)->State<Counter>(); }

enum PackArgument { kValue, kBuffers, kIsHost, kDescribe, kRefuse, kPlain };

class Packer final : public ValueSerializer::Delegate {
 public:
  explicit Packer(const Args& args) : args_(args), isolate_(args.GetIsolate()), hosts_(isolate_) {}

  Parcel Pack() {
    LocalVector<ArrayBuffer> buffers(isolate_);
    for (Local<Value> value = args_[kValue];;) {
      if (!ReadNewBuffers(&buffers) || !WriteSection(value, buffers)) return nullptr;
      if (hosts_.empty()) break;
      if (!Call(kDescribe, Array::New(isolate_, hosts_.data(), hosts_.size())).ToLocal(&value)) return nullptr;
      hosts_.clear();
    }
    for (Local<ArrayBuffer> buffer : buffers) {
      // A getter may have detached it since.
      if (!IsTransferable(buffer)) return nullptr;
      parcel_->transferred.push_back(buffer->GetBackingStore());
      if (buffer->Detach({}).IsNothing()) return nullptr;
    }
    return std::move(parcel_);
  }

  void ThrowDataCloneError(Local<String> message) override { std::ignore = Call(kRefuse, message); }

  bool HasCustomHostObject(Isolate*) override { return true; }

  Maybe<bool> IsHostObject(Isolate*, Local<Object> object) override {
    if (args_[kPlain] == object->GetPrototypeV2()) return Just(false);
    Local<Value> answer;
    return Call(kIsHost, object).ToLocal(&answer) ? Just(answer->IsTrue()) : Nothing<bool>();
  }

  Maybe<bool> WriteHostObject(Isolate*, Local<Object> object) override {
    serializer_->WriteUint32(kept_hosts_.size());
    kept_hosts_.emplace_back(isolate_, object);
    return Just(true);
  }

  Maybe<uint32_t> GetSharedArrayBufferId(Isolate*, Local<SharedArrayBuffer> buffer) override {
    parcel_->shared.push_back(buffer->GetBackingStore());
    return Just<uint32_t>(parcel_->shared.size() - 1);
  }

  Maybe<uint32_t> GetWasmModuleTransferId(Isolate*, Local<WasmModuleObject> module) override {
    parcel_->modules.push_back(module->GetCompiledModule());
    return Just<uint32_t>(parcel_->modules.size() - 1);
  }

 private:
  MaybeLocal<Value> Call(PackArgument function, Local<Value> argument) {
    return args_[function].As<Function>()->Call(isolate_->GetCurrentContext(), Undefined(isolate_), 1, &argument);
  }

  bool IsTransferable(Local<Value> buffer) {
    if (!buffer->IsArrayBuffer() || !buffer.As<ArrayBuffer>()->IsDetachable()) {
      ThrowDataCloneError(Key(isolate_, "Cannot transfer object of unsupported type."));
    } else if (buffer.As<ArrayBuffer>()->WasDetached()) {
      ThrowDataCloneError(Key(isolate_, "An ArrayBuffer is detached and could not be cloned."));
    } else {
      return true;
    }
    return false;
  }

  // Describing an object may add to the list.
  bool ReadNewBuffers(LocalVector<ArrayBuffer>* buffers) {
    Local<Array> list = args_[kBuffers].As<Array>();
    for (Local<Value> buffer; buffers->size() < list->Length(); buffers->push_back(buffer.As<ArrayBuffer>())) {
      if (!list->Get(isolate_->GetCurrentContext(), buffers->size()).ToLocal(&buffer)) return false;
      if (!IsTransferable(buffer)) return false;
    }
    return true;
  }

  bool WriteSection(Local<Value> value, const LocalVector<ArrayBuffer>& buffers) {
    ValueSerializer serializer(isolate_, this);
    serializer_ = &serializer;
    for (size_t i = 0; i < buffers.size(); i++) serializer.TransferArrayBuffer(i, buffers[i]);
    serializer.WriteHeader();
    if (serializer.WriteValue(isolate_->GetCurrentContext(), value).IsNothing()) return false;
    auto [bytes, size] = serializer.Release();
    (parcel_->value.bytes ? parcel_->descriptions.emplace_back() : parcel_->value) = {{bytes, free}, size};
    for (const Global<Object>& host : kept_hosts_) hosts_.push_back(host.Get(isolate_));
    kept_hosts_.clear();
    return true;
  }

  const Args& args_;
  Isolate* isolate_;
  Parcel parcel_{new Contents()};
  ValueSerializer* serializer_ = nullptr;
  // V8 calls a delegate inside handle scopes of its own.
  std::vector<Global<Object>> kept_hosts_;
  LocalVector<Value> hosts_;
};

class Unpacker final : public ValueDeserializer::Delegate {
 public:
  Unpacker(Isolate* isolate, const Contents& parcel) : isolate_(isolate), parcel_(parcel), hosts_(isolate) {}

  MaybeLocal<Value> Unpack(Local<Function> revive) {
    Local<Context> context = isolate_->GetCurrentContext();
    LocalVector<ArrayBuffer> buffers(isolate_);
    for (const auto& store : parcel_.transferred) buffers.push_back(ArrayBuffer::New(isolate_, store));
    for (size_t left = parcel_.descriptions.size();; left--) {
      const Section& section = left == 0 ? parcel_.value : parcel_.descriptions[left - 1];
      ValueDeserializer deserializer(isolate_, section.bytes.get(), section.size, this);
      deserializer_ = &deserializer;
      for (size_t i = 0; i < buffers.size(); i++) deserializer.TransferArrayBuffer(i, buffers[i]);
      Local<Value> value;
      if (deserializer.ReadHeader(context).IsNothing() || !deserializer.ReadValue(context).ToLocal(&value)) return {};
      if (left == 0) return value;
      if (!revive->Call(context, Undefined(isolate_), 1, &value).ToLocal(&value) || !KeepHosts(value)) return {};
    }
  }

  MaybeLocal<Object> ReadHostObject(Isolate* isolate) override {
    uint32_t index;
    if (deserializer_->ReadUint32(&index) && index < hosts_.size()) return hosts_[index];
    return Delegate::ReadHostObject(isolate);
  }

  MaybeLocal<SharedArrayBuffer> GetSharedArrayBufferFromId(Isolate* isolate, uint32_t id) override {
    return SharedArrayBuffer::New(isolate, parcel_.shared[id]);
  }

  MaybeLocal<WasmModuleObject> GetWasmModuleFromId(Isolate* isolate, uint32_t id) override {
    return WasmModuleObject::FromCompiledModule(isolate, parcel_.modules[id]);
  }

 private:
  bool KeepHosts(Local<Value> list) {
    hosts_.clear();
    for (uint32_t i = 0; list->IsArray() && i < list.As<Array>()->Length(); i++) {
      Local<Value> host;
      if (!list.As<Array>()->Get(isolate_->GetCurrentContext(), i).ToLocal(&host)) return false;
      if (host->IsObject()) hosts_.push_back(host.As<Object>());
    }
    return true;
  }

  Isolate* isolate_;
  const Contents& parcel_;
  ValueDeserializer* deserializer_ = nullptr;
  LocalVector<Object> hosts_;
};

}  // namespace

// pack(value, buffers, isHost, describe, refuse, plain) detaches the buffers and returns a parcel's id.
// isHost(object) picks out the library's objects, describe(objects) gives cloneable data for them, and
// refuse(message) throws. Objects whose prototype is `plain` are not asked about.
NODUS_NATIVE(clone, pack) {
  NODUS_REQUIRE(args[kBuffers]->IsArray() && args[kIsHost]->IsFunction() && args[kDescribe]->IsFunction() &&
                args[kRefuse]->IsFunction());
  if (Parcel parcel = Packer(args).Pack()) {
    args.GetReturnValue().Set(CounterOf(args.GetIsolate()).Put(std::move(parcel)));
  }
}

// unpack(id, revive, sandbox) uses up a parcel. revive(descriptions) undoes describe.
// The value is made in the context of the sandbox, if there is one.
NODUS_NATIVE(clone, unpack) {
  NODUS_REQUIRE(args[0]->IsUint32() && args[1]->IsFunction());
  Parcel parcel = CounterOf(args.GetIsolate()).Take(args[0].As<Uint32>()->Value());
  NODUS_REQUIRE(parcel);
  Local<Context> context = ContextOf(args.GetIsolate(), args[2]);
  NODUS_REQUIRE(!context.IsEmpty());
  Context::Scope scope(context);
  Local<Value> value;
  if (Unpacker(args.GetIsolate(), *parcel).Unpack(args[1].As<Function>()).ToLocal(&value)) {
    args.GetReturnValue().Set(value);
  }
}

}  // namespace nodus

using nodus::Contents;

uintptr_t nodus_parcel_collect(nodus_isolate* self, uint32_t id) {
  return reinterpret_cast<uintptr_t>(self->State<nodus::Counter>().Take(id).release());
}

uint32_t nodus_parcel_deliver(nodus_isolate* self, uintptr_t parcel) {
  return self->State<nodus::Counter>().Put(nodus::Parcel(reinterpret_cast<Contents*>(parcel)));
}

void nodus_parcel_share(uintptr_t parcel) { reinterpret_cast<Contents*>(parcel)->holders++; }

void nodus_parcel_drop(uintptr_t parcel) { nodus::Release()(reinterpret_cast<Contents*>(parcel)); }
