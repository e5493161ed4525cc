// Node-API: functions and classes that an addon defines, and its calls into JavaScript.
#include <algorithm>

#include "env.h"

using namespace nodus;

struct napi_callback_info__ {
  const Args& args;
  void* data;
};

namespace {

struct Target {
  napi_env env;
  napi_callback callback;
  void* data;
};

void CallAddon(const Args& args) {
  const auto& target = *static_cast<Target*>(args.Data().As<External>()->Value(kExternalPointerTypeTagDefault));
  napi_env env = target.env;
  napi_callback_info__ info = {args, target.data};
  env->Report(napi_ok);
  napi_value result = target.callback(env, &info);
  if (env->exception.IsEmpty()) {
    if (result) args.GetReturnValue().Set(FromApi(result));
    return;
  }
  if (!env->isolate->IsExecutionTerminating()) env->isolate->ThrowException(env->exception.Get(env->isolate));
  env->exception.Reset();
}

Local<Value> NewTarget(napi_env env, napi_callback callback, void* data) {
  auto* target = new Target{env, callback, data};
  Local<Value> value = External::New(env->isolate, target, kExternalPointerTypeTagDefault);
  AddFinalizer(env, value, {[](napi_env, void* target, void*) { delete static_cast<Target*>(target); }, target}, false);
  return value;
}

Local<FunctionTemplate> NewTemplate(napi_env env, napi_callback callback, void* data, Local<Signature> receiver = {}) {
  if (!callback) return {};
  return FunctionTemplate::New(env->isolate, CallAddon, NewTarget(env, callback, data), receiver);
}

napi_status ReadName(napi_env env, const napi_property_descriptor& property, Local<Name>* name) {
  if (property.utf8name) {
    Local<String> text;
    EXPECT(NewName(env, property.utf8name, NAPI_AUTO_LENGTH).ToLocal(&text), napi_generic_failure);
    *name = text;
  } else {
    EXPECT(property.name && FromApi(property.name)->IsName(), napi_name_expected);
    *name = FromApi(property.name).As<Name>();
  }
  return napi_ok;
}

Maybe<bool> Define(napi_env env, Local<Object> holder, Local<Name> name, const napi_property_descriptor& property) {
  auto define = [&](PropertyDescriptor&& descriptor) {
    descriptor.set_enumerable(property.attributes & napi_enumerable);
    descriptor.set_configurable(property.attributes & napi_configurable);
    return holder->DefineProperty(env->Context(), name, descriptor);
  };
  auto function = [&](napi_callback callback) {
    return callback ? NewFunction(env, callback, property.data).FromMaybe(Local<Function>()) : Local<Function>();
  };
  if (property.getter || property.setter) return define({function(property.getter), function(property.setter)});
  Local<Value> value = property.method ? function(property.method).As<Value>() : FromApi(property.value);
  return define({value, (property.attributes & napi_writable) != 0});
}

// Methods go in the template, so that V8 checks their receiver.
void AddToPrototype(napi_env env, Local<FunctionTemplate> type, Local<Name> name,
                    const napi_property_descriptor& property) {
  bool is_accessor = property.getter || property.setter;
  int attributes = (is_accessor || property.attributes & napi_writable ? None : ReadOnly) |
                   (property.attributes & napi_enumerable ? None : DontEnum) |
                   (property.attributes & napi_configurable ? None : DontDelete);
  if (is_accessor) {
    type->PrototypeTemplate()->SetAccessorProperty(name, NewTemplate(env, property.getter, property.data),
                                                   NewTemplate(env, property.setter, property.data),
                                                   static_cast<PropertyAttribute>(attributes));
  } else {
    auto method = NewTemplate(env, property.method, property.data, Signature::New(env->isolate, type));
    type->PrototypeTemplate()->Set(name, method, static_cast<PropertyAttribute>(attributes));
  }
}

bool IsInTemplate(const napi_property_descriptor& property) {
  return !(property.attributes & napi_static) && (property.getter || property.setter || property.method);
}

}  // namespace

MaybeLocal<Function> nodus::NewFunction(napi_env env, napi_callback callback, void* data) {
  return Function::New(env->Context(), CallAddon, NewTarget(env, callback, data));
}

napi_status napi_create_function(napi_env env, const char* name, size_t length, napi_callback callback, void* data,
                                 napi_value* result) {
  BEGIN_SCRIPT(callback, result);
  Local<String> text;
  EXPECT(!name || NewName(env, name, length).ToLocal(&text), napi_invalid_arg);
  Local<Function> function;
  if (!NewFunction(env, callback, data).ToLocal(&function)) return catcher.Failure();
  if (name) function->SetName(text);
  return Give(env, function, result);
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t count,
                                   const napi_property_descriptor* properties) {
  BEGIN_SCRIPT(object);
  if (count > 0) NEED(properties);
  TO_OBJECT(holder, object);
  for (size_t i = 0; i < count; i++) {
    Local<Name> name;
    if (napi_status status = ReadName(env, properties[i], &name)) return status;
    if (!Define(env, holder, name, properties[i]).FromMaybe(false)) {
      return env->Report(catcher.HasCaught() ? napi_pending_exception : napi_invalid_arg);
    }
  }
  return env->Report(napi_ok);
}

napi_status napi_define_class(napi_env env, const char* name, size_t length, napi_callback constructor, void* data,
                              size_t count, const napi_property_descriptor* properties, napi_value* result) {
  BEGIN_SCRIPT(name, constructor, result);
  if (count > 0) NEED(properties);
  Local<String> text;
  EXPECT(NewName(env, name, length).ToLocal(&text), napi_invalid_arg);
  Local<FunctionTemplate> type = NewTemplate(env, constructor, data);
  type->SetClassName(text);
  LocalVector<Name> names(env->isolate, count);
  for (size_t i = 0; i < count; i++) {
    if (napi_status status = ReadName(env, properties[i], &names[i])) return status;
    if (IsInTemplate(properties[i])) AddToPrototype(env, type, names[i], properties[i]);
  }
  Local<Function> function;
  Local<Value> prototype;
  if (!type->GetFunction(env->Context()).ToLocal(&function) ||
      !function->Get(env->Context(), Key(env->isolate, "prototype")).ToLocal(&prototype)) {
    return catcher.Failure();
  }
  for (size_t i = 0; i < count; i++) {
    if (IsInTemplate(properties[i])) continue;
    Local<Object> holder = properties[i].attributes & napi_static ? function.As<Object>() : prototype.As<Object>();
    if (!Define(env, holder, names[i], properties[i]).FromMaybe(false)) return catcher.Failure();
  }
  return Give(env, function, result);
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info info, size_t* count, napi_value* arguments,
                             napi_value* receiver, void** data) {
  BEGIN_BASIC(info);
  if (arguments) {
    NEED(count);
    // Those past the last are undefined.
    for (size_t i = 0; i < *count; i++) arguments[i] = ToApi(info->args[std::min<size_t>(i, INT32_MAX)]);
  }
  if (count) *count = info->args.Length();
  if (receiver) *receiver = ToApi(info->args.This());
  if (data) *data = info->data;
  return env->Report(napi_ok);
}

napi_status napi_get_new_target(napi_env env, napi_callback_info info, napi_value* result) {
  BEGIN(info, result);
  return Give(env, info->args.IsConstructCall() ? info->args.NewTarget() : Local<Value>(), result);
}

napi_status napi_call_function(napi_env env, napi_value receiver, napi_value callee, size_t count,
                               const napi_value* arguments, napi_value* result) {
  BEGIN_SCRIPT(receiver, callee);
  if (count > 0) NEED(arguments);
  AS(Function, function, callee, napi_invalid_arg);
  return catcher.Give(function->Call(env->isolate, env->Context(), FromApi(receiver), count, FromApi(arguments)),
                      result);
}

napi_status napi_new_instance(napi_env env, napi_value constructor, size_t count, const napi_value* arguments,
                              napi_value* result) {
  BEGIN_SCRIPT(constructor, result);
  if (count > 0) NEED(arguments);
  AS(Function, function, constructor, napi_invalid_arg);
  return catcher.Give(function->NewInstance(env->Context(), count, FromApi(arguments)), result);
}

napi_status napi_run_script(napi_env env, napi_value source, napi_value* result) {
  BEGIN_SCRIPT(source, result);
  AS(String, text, source, napi_string_expected);
  Local<Script> script;
  if (!Script::Compile(env->Context(), text).ToLocal(&script)) return catcher.Failure();
  return catcher.Give(script->Run(env->Context()), result);
}
