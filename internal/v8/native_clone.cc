// Structured cloning. A value is packed into a parcel, which any isolate can unpack; Go moves only its id.
#include <mutex>

#include "compile.h"
#include "isolate.h"

namespace nodus {
namespace {

struct Section {
  std::unique_ptr<uint8_t, decltype(&free)> bytes;
  size_t size;
};

// The first section is the value. Each later one describes the library's objects that the one before it mentions.
struct Parcel {
  std::vector<Section> sections;
  std::vector<std::shared_ptr<BackingStore>> transferred, shared;
  std::vector<CompiledWasmModule> modules;
};

// Parcels are between runtimes, so they belong to the process.
class Depot {
 public:
  static Depot& Get() {
    static auto* depot = new Depot();
    return *depot;
  }

  uint64_t Put(std::shared_ptr<const Parcel> parcel) {
    std::lock_guard lock(mutex_);
    parcels_.emplace(++last_id_, std::move(parcel));
    return last_id_;
  }

  std::shared_ptr<const Parcel> Take(uint64_t id, bool keep = false) {
    std::lock_guard lock(mutex_);
    auto found = parcels_.find(id);
    if (found == parcels_.end()) return nullptr;
    return keep ? found->second : std::move(parcels_.extract(found).mapped());
  }

 private:
  std::mutex mutex_;
  std::unordered_map<uint64_t, std::shared_ptr<const Parcel>> parcels_;
  uint64_t last_id_ = 0;
};

enum PackArgument { kValue, kBuffers, kIsHost, kDescribe, kRefuse, kAskOfPlain };

class Packer final : public ValueSerializer::Delegate {
 public:
  explicit Packer(const Args& args) : args_(args), isolate_(args.GetIsolate()), hosts_(isolate_) {}

  std::shared_ptr<Parcel> Pack() {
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
    return parcel_;
  }

  void ThrowDataCloneError(Local<String> message) override { std::ignore = Call(kRefuse, message); }

  bool HasCustomHostObject(Isolate*) override { return true; }

  Maybe<bool> IsHostObject(Isolate*, Local<Object> object) override {
    if (!args_[kAskOfPlain]->IsTrue()) {
      if (plain_.IsEmpty()) plain_.Reset(isolate_, Object::New(isolate_)->GetPrototypeV2());
      if (plain_ == object->GetPrototypeV2()) return Just(false);
    }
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
    parcel_->sections.push_back({{bytes, free}, size});
    for (const Global<Object>& host : kept_hosts_) hosts_.push_back(host.Get(isolate_));
    kept_hosts_.clear();
    return true;
  }

  const Args& args_;
  Isolate* isolate_;
  std::shared_ptr<Parcel> parcel_ = std::make_shared<Parcel>();
  ValueSerializer* serializer_ = nullptr;
  // V8 calls a delegate inside handle scopes of its own.
  Global<Value> plain_;
  std::vector<Global<Object>> kept_hosts_;
  LocalVector<Value> hosts_;
};

class Unpacker final : public ValueDeserializer::Delegate {
 public:
  Unpacker(Isolate* isolate, const Parcel& parcel) : isolate_(isolate), parcel_(parcel), hosts_(isolate) {}

  MaybeLocal<Value> Unpack(Local<Function> revive) {
    Local<Context> context = isolate_->GetCurrentContext();
    LocalVector<ArrayBuffer> buffers(isolate_);
    for (const auto& store : parcel_.transferred) buffers.push_back(ArrayBuffer::New(isolate_, store));
    for (auto section = parcel_.sections.rbegin();;) {
      ValueDeserializer deserializer(isolate_, section->bytes.get(), section->size, this);
      deserializer_ = &deserializer;
      for (size_t i = 0; i < buffers.size(); i++) deserializer.TransferArrayBuffer(i, buffers[i]);
      Local<Value> value;
      if (deserializer.ReadHeader(context).IsNothing() || !deserializer.ReadValue(context).ToLocal(&value)) return {};
      if (++section == parcel_.sections.rend()) return value;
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
  const Parcel& parcel_;
  ValueDeserializer* deserializer_ = nullptr;
  LocalVector<Object> hosts_;
};

}  // namespace

// pack(value, buffers, isHost, describe, refuse, askOfPlain) detaches the buffers and returns a parcel's id.
// isHost(object) picks out the library's objects, describe(objects) gives cloneable data for them, and
// refuse(message) throws. Plain objects are not asked about unless askOfPlain is true.
NODUS_NATIVE(clone, pack) {
  NODUS_REQUIRE(args[kBuffers]->IsArray() && args[kIsHost]->IsFunction() && args[kDescribe]->IsFunction() &&
                args[kRefuse]->IsFunction());
  if (auto parcel = Packer(args).Pack()) args.GetReturnValue().Set(double(Depot::Get().Put(std::move(parcel))));
}

// unpack(id, revive, sandbox) uses up a parcel. revive(descriptions) undoes describe.
// The value is made in the context of the sandbox, if there is one.
NODUS_NATIVE(clone, unpack) {
  NODUS_REQUIRE(args[0]->IsNumber() && args[1]->IsFunction());
  auto parcel = Depot::Get().Take(args[0].As<Number>()->Value());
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

uint64_t nodus_parcel_share(uint64_t id) {
  auto parcel = nodus::Depot::Get().Take(id, true);
  return parcel ? nodus::Depot::Get().Put(std::move(parcel)) : 0;
}

void nodus_parcel_drop(uint64_t id) { nodus::Depot::Get().Take(id); }
