// Node-API: the properties and prototypes of objects.
#include "env.h"

using namespace nodus;

namespace {

// Each kind of key as V8 takes it. An empty one could not be made.
Local<Value> KeyOf(napi_env, napi_value key) { return key ? FromApi(key) : Local<Value>(); }
Local<Value> KeyOf(napi_env env, const char* name) {
  return NewName(env, name, NAPI_AUTO_LENGTH).FromMaybe(Local<String>());
}
uint32_t KeyOf(napi_env, uint32_t index) { return index; }

bool IsKey(Local<Value> key) { return !key.IsEmpty(); }
bool IsKey(uint32_t) { return true; }

}  // namespace

// Declares `holder` and `name`.
#define BEGIN_ACCESS(...)                          \
  BEGIN_SCRIPT(object __VA_OPT__(, ) __VA_ARGS__); \
  auto name = KeyOf(env, key);                     \
  EXPECT(IsKey(name), napi_invalid_arg);           \
  TO_OBJECT(holder, object)

#define DEFINE_ACCESS(suffix, KeyType)                                                              \
  napi_status napi_get_##suffix(napi_env env, napi_value object, KeyType key, napi_value* result) { \
    BEGIN_ACCESS(result);                                                                           \
    return catcher.Give(holder->Get(env->Context(), name), result);                                 \
  }                                                                                                 \
  napi_status napi_set_##suffix(napi_env env, napi_value object, KeyType key, napi_value value) {   \
    BEGIN_ACCESS(value);                                                                            \
    return catcher.Require(holder->Set(env->Context(), name, FromApi(value)));                      \
  }                                                                                                 \
  napi_status napi_has_##suffix(napi_env env, napi_value object, KeyType key, bool* result) {       \
    BEGIN_ACCESS(result);                                                                           \
    return catcher.Give(holder->Has(env->Context(), name), result);                                 \
  }

DEFINE_ACCESS(property, napi_value)
DEFINE_ACCESS(named_property, const char*)
DEFINE_ACCESS(element, uint32_t)

napi_status napi_delete_property(napi_env env, napi_value object, napi_value key, bool* result) {
  BEGIN_ACCESS();
  return catcher.Give(holder->Delete(env->Context(), name), result);
}

napi_status napi_delete_element(napi_env env, napi_value object, uint32_t key, bool* result) {
  BEGIN_ACCESS();
  return catcher.Give(holder->Delete(env->Context(), name), result);
}

napi_status napi_has_own_property(napi_env env, napi_value object, napi_value key, bool* result) {
  BEGIN_ACCESS(result);
  EXPECT(name->IsName(), napi_name_expected);
  return catcher.Give(holder->HasOwnProperty(env->Context(), name.As<Name>()), result);
}

napi_status napi_get_all_property_names(napi_env env, napi_value object, napi_key_collection_mode mode,
                                        napi_key_filter filter, napi_key_conversion conversion, napi_value* result) {
  BEGIN_SCRIPT(object, result);
  TO_OBJECT(holder, object);
  EXPECT(unsigned(mode) <= napi_key_own_only && unsigned(conversion) <= napi_key_numbers_to_strings, napi_invalid_arg);
  static_assert(int(napi_key_writable) == ONLY_WRITABLE && int(napi_key_enumerable) == ONLY_ENUMERABLE &&
                int(napi_key_configurable) == ONLY_CONFIGURABLE && int(napi_key_skip_strings) == SKIP_STRINGS &&
                int(napi_key_skip_symbols) == SKIP_SYMBOLS);
  auto keys = holder->GetPropertyNames(
      env->Context(), mode == napi_key_own_only ? KeyCollectionMode::kOwnOnly : KeyCollectionMode::kIncludePrototypes,
      static_cast<PropertyFilter>(filter & (2 * SKIP_SYMBOLS - 1)), IndexFilter::kIncludeIndices,
      conversion == napi_key_keep_numbers ? KeyConversionMode::kKeepNumbers : KeyConversionMode::kConvertToString);
  return catcher.Give(keys, result);
}

napi_status napi_get_property_names(napi_env env, napi_value object, napi_value* result) {
  auto filter = static_cast<napi_key_filter>(napi_key_enumerable | napi_key_skip_symbols);
  return napi_get_all_property_names(env, object, napi_key_include_prototypes, filter, napi_key_numbers_to_strings,
                                     result);
}

napi_status napi_get_prototype(napi_env env, napi_value object, napi_value* result) {
  BEGIN_SCRIPT(object, result);
  TO_OBJECT(holder, object);
  return Give(env, holder->GetPrototypeV2(), result);
}

napi_status node_api_set_prototype(napi_env env, napi_value object, napi_value prototype) {
  BEGIN_SCRIPT(object, prototype);
  TO_OBJECT(holder, object);
  return catcher.Require(holder->SetPrototypeV2(env->Context(), FromApi(prototype)));
}

napi_status node_api_create_object_with_properties(napi_env env, napi_value prototype, const napi_value* names,
                                                   const napi_value* values, size_t count, napi_value* result) {
  BEGIN(result);
  if (count > 0) NEED(names, values);
  Local<Value> parent = prototype ? FromApi(prototype) : Null(env->isolate).As<Value>();
  EXPECT(parent->IsNull() || parent->IsObject(), napi_object_expected);
  for (size_t i = 0; i < count; i++) EXPECT(FromApi(names[i])->IsName(), napi_name_expected);
  auto* keys = reinterpret_cast<Local<Name>*>(FromApi(names));
  return Give(env, Object::New(env->isolate, parent, keys, FromApi(values), count), result);
}

napi_status napi_object_freeze(napi_env env, napi_value object) {
  BEGIN_SCRIPT(object);
  TO_OBJECT(holder, object);
  return catcher.Require(holder->SetIntegrityLevel(env->Context(), IntegrityLevel::kFrozen));
}

napi_status napi_object_seal(napi_env env, napi_value object) {
  BEGIN_SCRIPT(object);
  TO_OBJECT(holder, object);
  return catcher.Require(holder->SetIntegrityLevel(env->Context(), IntegrityLevel::kSealed));
}

napi_status napi_instanceof(napi_env env, napi_value object, napi_value constructor, bool* result) {
  BEGIN_SCRIPT(object, constructor, result);
  *result = false;
  TO_OBJECT(type, constructor);
  if (!type->IsFunction()) {
    napi_throw_type_error(env, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
    return env->Report(napi_function_expected);
  }
  return catcher.Give(FromApi(object)->InstanceOf(env->Context(), type), result);
}
