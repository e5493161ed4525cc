// V8's serializer and deserializer, for the classes of node:v8.
// The object of the class is passed to each call that may consult it, so that C++ never keeps it alive.
#include "wrapped.h"

namespace nodus {
namespace {

// Calls the methods of the object whose call is in progress.
class Owner {
 public:
  class Scope {
   public:
    Scope(Owner* owner, Local<Value> object) : owner_(owner), outer_(owner->object_) {
      owner->object_ = object.As<Object>();
    }
    ~Scope() { owner_->object_ = outer_; }

   private:
    Owner* owner_;
    Local<Object> outer_;
  };

  // Sets *result only if the method exists. Returns false after an exception.
  bool Call(const char* name, Local<Value> argument, Local<Value>* result) {
    Isolate* isolate = Isolate::GetCurrent();
    Local<Context> context = isolate->GetCurrentContext();
    Isolate::AllowJavascriptExecutionScope allow(isolate);
    Local<Value> method;
    if (!object_->Get(context, Key(isolate, name)).ToLocal(&method)) return false;
    if (!method->IsFunction()) return true;
    return method.As<Function>()->Call(context, object_, argument.IsEmpty() ? 0 : 1, &argument).ToLocal(result);
  }

 private:
  Local<Object> object_;
};

class ValueWriter final : public ValueSerializer::Delegate {
 public:
  explicit ValueWriter(Isolate* isolate) : serializer(isolate, this) {}

  void ThrowDataCloneError(Local<String> message) override {
    Local<Value> error = Exception::Error(message);
    if (owner.Call("_getDataCloneError", message, &error)) Isolate::GetCurrent()->ThrowException(error);
  }

  Maybe<bool> WriteHostObject(Isolate* isolate, Local<Object> object) override {
    Local<Value> result;
    if (!owner.Call("_writeHostObject", object, &result)) return Nothing<bool>();
    return result.IsEmpty() ? Delegate::WriteHostObject(isolate, object) : Just(true);
  }

  Maybe<uint32_t> GetSharedArrayBufferId(Isolate* isolate, Local<SharedArrayBuffer> buffer) override {
    Local<Value> id;
    if (!owner.Call("_getSharedArrayBufferId", buffer, &id)) return Nothing<uint32_t>();
    if (!id.IsEmpty()) return id->Uint32Value(isolate->GetCurrentContext());
    ThrowDataCloneError(Key(isolate, "#<SharedArrayBuffer> could not be cloned."));
    return Nothing<uint32_t>();
  }

  Owner owner;
  ValueSerializer serializer;
};

class ValueReader final : public ValueDeserializer::Delegate {
 public:
  // JavaScript runs between reads, and could resize or detach the source.
  ValueReader(Isolate* isolate, Bytes source)
      : bytes(source.data, source.data + source.size), deserializer(isolate, bytes.data(), bytes.size(), this) {}

  MaybeLocal<Object> ReadHostObject(Isolate* isolate) override {
    Local<Value> object;
    if (!owner.Call("_readHostObject", {}, &object)) return {};
    if (object.IsEmpty()) return Delegate::ReadHostObject(isolate);
    if (object->IsObject()) return object.As<Object>();
    isolate->ThrowException(Exception::TypeError(Key(isolate, "readHostObject must return an object")));
    return {};
  }

  Owner owner;
  std::vector<uint8_t> bytes;
  ValueDeserializer deserializer;
};

}  // namespace

#define UNWRAP(Type, name)                                        \
  Type* name = Wrapped<Type>::Unwrap(args.GetIsolate(), args[0]); \
  NODUS_REQUIRE(name)

NODUS_NATIVE(serializer, create) {
  args.GetReturnValue().Set(
      Wrapped<ValueWriter>::Wrap(args.GetIsolate(), std::make_unique<ValueWriter>(args.GetIsolate())));
}

NODUS_NATIVE(serializer, header) {
  UNWRAP(ValueWriter, writer);
  writer->serializer.WriteHeader();
}

// value(writer, owner, value)
NODUS_NATIVE(serializer, value) {
  UNWRAP(ValueWriter, writer);
  NODUS_REQUIRE(args[1]->IsObject());
  Owner::Scope scope(&writer->owner, args[1]);
  if (writer->serializer.WriteValue(args.GetIsolate()->GetCurrentContext(), args[2]).IsJust()) {
    args.GetReturnValue().Set(true);
  }
}

// integer(writer, high, low)
NODUS_NATIVE(serializer, integer) {
  UNWRAP(ValueWriter, writer);
  NODUS_REQUIRE(args[1]->IsUint32() && args[2]->IsUint32());
  writer->serializer.WriteUint64(uint64_t{args[1].As<Uint32>()->Value()} << 32 | args[2].As<Uint32>()->Value());
}

NODUS_NATIVE(serializer, float64) {
  UNWRAP(ValueWriter, writer);
  NODUS_REQUIRE(args[1]->IsNumber());
  writer->serializer.WriteDouble(args[1].As<Number>()->Value());
}

NODUS_NATIVE(serializer, bytes) {
  UNWRAP(ValueWriter, writer);
  NODUS_REQUIRE(args[1]->IsArrayBufferView());
  Bytes bytes = BytesOf(args[1]);
  writer->serializer.WriteRawBytes(bytes.data, bytes.size);
}

// transfer(writer, id, buffer)
NODUS_NATIVE(serializer, transfer) {
  UNWRAP(ValueWriter, writer);
  NODUS_REQUIRE(args[1]->IsUint32() && args[2]->IsArrayBuffer());
  writer->serializer.TransferArrayBuffer(args[1].As<Uint32>()->Value(), args[2].As<ArrayBuffer>());
}

NODUS_NATIVE(serializer, viewsAsHosts) {
  UNWRAP(ValueWriter, writer);
  writer->serializer.SetTreatArrayBufferViewsAsHostObjects(args[1]->IsTrue());
}

NODUS_NATIVE(serializer, release) {
  UNWRAP(ValueWriter, writer);
  auto [bytes, size] = writer->serializer.Release();
  Local<Value> buffer;
  if (NewBuffer(nodus_isolate::From(args.GetIsolate()), bytes, size).ToLocal(&buffer)) {
    args.GetReturnValue().Set(buffer);
  }
  free(bytes);
}

NODUS_NATIVE(deserializer, create) {
  NODUS_REQUIRE(args[0]->IsArrayBufferView());
  Isolate* isolate = args.GetIsolate();
  args.GetReturnValue().Set(
      Wrapped<ValueReader>::Wrap(isolate, std::make_unique<ValueReader>(isolate, BytesOf(args[0]))));
}

NODUS_NATIVE(deserializer, header) {
  UNWRAP(ValueReader, reader);
  if (reader->deserializer.ReadHeader(args.GetIsolate()->GetCurrentContext()).IsJust()) args.GetReturnValue().Set(true);
}

NODUS_NATIVE(deserializer, version) {
  UNWRAP(ValueReader, reader);
  args.GetReturnValue().Set(reader->deserializer.GetWireFormatVersion());
}

// value(reader, owner)
NODUS_NATIVE(deserializer, value) {
  UNWRAP(ValueReader, reader);
  NODUS_REQUIRE(args[1]->IsObject());
  Owner::Scope scope(&reader->owner, args[1]);
  Local<Value> value;
  if (reader->deserializer.ReadValue(args.GetIsolate()->GetCurrentContext()).ToLocal(&value)) {
    args.GetReturnValue().Set(value);
  }
}

// The next three return undefined at the end of the data.
NODUS_NATIVE(deserializer, integer) {
  UNWRAP(ValueReader, reader);
  uint64_t value;
  if (!reader->deserializer.ReadUint64(&value)) return;
  Isolate* isolate = args.GetIsolate();
  Local<Value> halves[] = {Integer::NewFromUnsigned(isolate, value >> 32), Integer::NewFromUnsigned(isolate, value)};
  args.GetReturnValue().Set(Array::New(isolate, halves, 2));
}

NODUS_NATIVE(deserializer, float64) {
  UNWRAP(ValueReader, reader);
  double value;
  if (reader->deserializer.ReadDouble(&value)) args.GetReturnValue().Set(value);
}

// skip(reader, size) returns the offset of the bytes that it passed.
NODUS_NATIVE(deserializer, skip) {
  UNWRAP(ValueReader, reader);
  const void* start;
  if (!args[1]->IsUint32() || !reader->deserializer.ReadRawBytes(args[1].As<Uint32>()->Value(), &start)) return;
  args.GetReturnValue().Set(double(static_cast<const uint8_t*>(start) - reader->bytes.data()));
}

// transfer(reader, id, buffer)
NODUS_NATIVE(deserializer, transfer) {
  UNWRAP(ValueReader, reader);
  NODUS_REQUIRE(args[1]->IsUint32() && (args[2]->IsArrayBuffer() || args[2]->IsSharedArrayBuffer()));
  uint32_t id = args[1].As<Uint32>()->Value();
  if (args[2]->IsArrayBuffer()) return reader->deserializer.TransferArrayBuffer(id, args[2].As<ArrayBuffer>());
  reader->deserializer.TransferSharedArrayBuffer(id, args[2].As<SharedArrayBuffer>());
}

}  // namespace nodus
