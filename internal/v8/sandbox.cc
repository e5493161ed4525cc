#include "sandbox.h"

#include <optional>
#include <string>

namespace nodus {
namespace {

// One access to the global object. Where it is not intercepted, V8 goes on to the global's real properties.
struct Mirror {
  template <class T>
  explicit Mirror(const PropertyCallbackInfo<T>& info) : isolate(info.GetIsolate()) {
    // V8 sets the context up before it has a sandbox.
    if (!info.HolderV2()->GetCreationContext(isolate).ToLocal(&context)) return;
    if (context->GetNumberOfEmbedderDataFields() < kContextFields) return;
    Local<Value> field = context->GetEmbedderDataV2(kSandboxField).As<Value>();
    if (field->IsObject()) sandbox = field.As<Object>();
  }

  bool Ready() const { return !sandbox.IsEmpty(); }

  // The attributes of a property that is really on an object or its prototypes.
  Maybe<PropertyAttribute> Attributes(Local<Object> object, Local<Name> name) const {
    return object->GetRealNamedPropertyAttributes(context, name);
  }

  Isolate* isolate;
  Local<Context> context;
  Local<Object> sandbox;
};

bool Has(Maybe<PropertyAttribute> attributes, int wanted) {
  return attributes.IsJust() && (attributes.FromJust() & wanted) == wanted;
}

Intercepted Get(Local<Name> name, const PropertyCallbackInfo<Value>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  Local<Value> value;
  if (!mirror.sandbox->GetRealNamedProperty(mirror.context, name).ToLocal(&value)) {
    return mirror.isolate->HasPendingException() ? Intercepted::kYes : Intercepted::kNo;
  }
  // Code in the context never sees the sandbox itself.
  info.GetReturnValue().Set(value == mirror.sandbox ? mirror.context->Global().As<Value>() : value);
  return Intercepted::kYes;
}

bool HasOwnAccessor(const Mirror& mirror, Local<Name> name) {
  Local<Value> descriptor;
  return mirror.sandbox->GetOwnPropertyDescriptor(mirror.context, name).ToLocal(&descriptor) &&
         descriptor->IsObject() &&
         descriptor.As<Object>()->HasOwnProperty(mirror.context, Key(mirror.isolate, "get")).FromMaybe(false);
}

Intercepted Set(Local<Name> name, Local<Value> value, const PropertyCallbackInfo<void>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  Maybe<PropertyAttribute> on_global = mirror.Attributes(mirror.context->Global(), name);
  Maybe<PropertyAttribute> on_sandbox = mirror.Attributes(mirror.sandbox, name);
  if (mirror.isolate->HasPendingException()) return Intercepted::kYes;
  if (Has(on_global, ReadOnly) || Has(on_sandbox, ReadOnly)) return Intercepted::kNo;
  if (mirror.sandbox->Set(mirror.context, name, value).IsNothing()) return Intercepted::kYes;
  // A setter has had the value. Anything else goes on the global too, where declarations look for it.
  bool done = on_sandbox.IsJust() && HasOwnAccessor(mirror, name);
  return done || mirror.isolate->HasPendingException() ? Intercepted::kYes : Intercepted::kNo;
}

Intercepted Query(Local<Name> name, const PropertyCallbackInfo<Integer>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  Maybe<bool> is_own = mirror.sandbox->HasRealNamedProperty(mirror.context, name);
  if (is_own.IsNothing()) return Intercepted::kYes;
  PropertyAttribute attributes;
  if (!is_own.FromJust() || !mirror.Attributes(mirror.sandbox, name).To(&attributes)) {
    return mirror.isolate->HasPendingException() ? Intercepted::kYes : Intercepted::kNo;
  }
  info.GetReturnValue().Set(attributes);
  return Intercepted::kYes;
}

Intercepted Describe(Local<Name> name, const PropertyCallbackInfo<Value>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  Local<Value> descriptor;
  if (!mirror.sandbox->GetOwnPropertyDescriptor(mirror.context, name).ToLocal(&descriptor)) return Intercepted::kYes;
  if (descriptor->IsUndefined()) return Intercepted::kNo;
  info.GetReturnValue().Set(descriptor);
  return Intercepted::kYes;
}

Intercepted Define(Local<Name> name, const PropertyDescriptor& given, const PropertyCallbackInfo<void>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  if (Has(mirror.Attributes(mirror.context->Global(), name), ReadOnly | DontDelete)) return Intercepted::kNo;

  // A descriptor cannot be copied, and DefineProperty takes one that it may change.
  Local<Value> value = given.has_value() ? given.value() : Local<Value>();
  std::optional<PropertyDescriptor> copy;
  if (given.has_get() || given.has_set()) {
    copy.emplace(given.has_get() ? given.get() : Local<Value>(), given.has_set() ? given.set() : Local<Value>());
  } else if (given.has_writable()) {
    copy.emplace(value, given.writable());
  } else if (given.has_value()) {
    copy.emplace(value);
  } else {
    copy.emplace();
  }
  if (given.has_enumerable()) copy->set_enumerable(given.enumerable());
  if (given.has_configurable()) copy->set_configurable(given.configurable());
  return mirror.sandbox->DefineProperty(mirror.context, name, *copy).IsNothing() ? Intercepted::kYes : Intercepted::kNo;
}

Intercepted Delete(Local<Name> name, const PropertyCallbackInfo<Boolean>& info) {
  Mirror mirror(info);
  if (!mirror.Ready()) return Intercepted::kNo;
  Maybe<bool> deleted = mirror.sandbox->Delete(mirror.context, name);
  if (deleted.FromMaybe(false)) return Intercepted::kNo;
  if (deleted.IsJust()) info.GetReturnValue().Set(false);
  return Intercepted::kYes;
}

template <bool kIndices>
void List(const PropertyCallbackInfo<Array>& info) {
  Mirror mirror(info);
  Local<Array> keys;
  if (!mirror.Ready() || !mirror.sandbox
                              ->GetPropertyNames(mirror.context, KeyCollectionMode::kOwnOnly, ALL_PROPERTIES,
                                                 kIndices ? IndexFilter::kIncludeIndices : IndexFilter::kSkipIndices)
                              .ToLocal(&keys)) {
    return;
  }
  LocalVector<Value> kept(mirror.isolate);
  for (uint32_t i = 0; i < keys->Length(); i++) {
    Local<Value> key;
    if (!keys->Get(mirror.context, i).ToLocal(&key)) return;
    if (key->IsNumber() == kIndices) kept.push_back(key);
  }
  info.GetReturnValue().Set(Array::New(mirror.isolate, kept.data(), kept.size()));
}

// Turns an interceptor of names into one of indices.
template <auto kNamed, class... Rest>
Intercepted ByIndex(uint32_t index, Rest... rest) {
  return kNamed(Key(Isolate::GetCurrent(), std::to_string(index)), rest...);
}

struct Templates : NativeState {
  Global<ObjectTemplate> mirror;
};

}  // namespace

Local<ObjectTemplate> MirrorTemplate(Isolate* isolate) {
  Global<ObjectTemplate>& kept = nodus_isolate::From(isolate)->State<Templates>().mirror;
  if (!kept.IsEmpty()) return kept.Get(isolate);
  Local<ObjectTemplate> global = FunctionTemplate::New(isolate)->InstanceTemplate();
  global->SetHandler(NamedPropertyHandlerConfiguration(Get, Set, Query, Delete, List<false>, Define, Describe));
  global->SetHandler(IndexedPropertyHandlerConfiguration(
      ByIndex<Get, const PropertyCallbackInfo<Value>&>, ByIndex<Set, Local<Value>, const PropertyCallbackInfo<void>&>,
      ByIndex<Query, const PropertyCallbackInfo<Integer>&>, ByIndex<Delete, const PropertyCallbackInfo<Boolean>&>,
      List<true>, ByIndex<Define, const PropertyDescriptor&, const PropertyCallbackInfo<void>&>,
      ByIndex<Describe, const PropertyCallbackInfo<Value>&>));
  kept.Reset(isolate, global);
  return global;
}

}  // namespace nodus
