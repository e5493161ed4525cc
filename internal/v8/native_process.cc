// Natives behind the process object: the clock, the heap's size, the time zone and the object that is process.env.
#include <gnu/libc-version.h>
#include <link.h>

#include <ctime>

#include "allocator.h"
#include "isolate.h"

namespace nodus {
namespace {

// The order of the functions that makeEnvironment is given.
enum Trap : uint32_t { kGet, kSet, kDelete, kNames, kDefine };

template <class T, class... Values>
MaybeLocal<Value> CallTrap(const PropertyCallbackInfo<T>& info, Trap trap, Values... values) {
  Isolate* isolate = info.GetIsolate();
  Local<Context> context = isolate->GetCurrentContext();
  Local<Value> function;
  if (!info.Data().template As<Array>()->Get(context, trap).ToLocal(&function)) return {};
  Local<Value> args[] = {values..., Undefined(isolate)};
  return function.As<Function>()->Call(context, Undefined(isolate), sizeof...(values), args);
}

Local<Value> NameOf(Isolate*, Local<Name> name) { return name; }
Local<Value> NameOf(Isolate* isolate, uint32_t index) { return Key(isolate, std::to_string(index)); }

// Sets the interceptor's result from the variable's value, if there is such a variable.
template <class K, class T, class MakeResult>
Intercepted Lookup(K key, const PropertyCallbackInfo<T>& info, MakeResult make_result) {
  Local<Value> name = NameOf(info.GetIsolate(), key);
  Local<Value> value;
  if (!name->IsString()) return Intercepted::kNo;
  if (!CallTrap(info, kGet, name).ToLocal(&value)) return Intercepted::kYes;
  if (value->IsUndefined()) return Intercepted::kNo;
  info.GetReturnValue().Set(make_result(value));
  return Intercepted::kYes;
}

template <class K>
Intercepted Get(K key, const PropertyCallbackInfo<Value>& info) {
  return Lookup(key, info, [](Local<Value> value) { return value; });
}

template <class K>
Intercepted Query(K key, const PropertyCallbackInfo<Integer>& info) {
  return Lookup(key, info, [](Local<Value>) { return static_cast<int32_t>(PropertyAttribute::None); });
}

template <class K>
Intercepted Set(K key, Local<Value> value, const PropertyCallbackInfo<void>& info) {
  CallTrap(info, kSet, NameOf(info.GetIsolate(), key), value);
  return Intercepted::kYes;
}

template <class K>
Intercepted Delete(K key, const PropertyCallbackInfo<Boolean>& info) {
  if (!CallTrap(info, kDelete, NameOf(info.GetIsolate(), key)).IsEmpty()) info.GetReturnValue().Set(true);
  return Intercepted::kYes;
}

template <class K>
Intercepted Define(K key, const PropertyDescriptor& property, const PropertyCallbackInfo<void>& info) {
  Isolate* isolate = info.GetIsolate();
  bool is_accessor = property.has_get() || property.has_set();
  bool is_plain = property.has_value() && property.has_writable() && property.writable() && property.has_enumerable() &&
                  property.enumerable() && property.has_configurable() && property.configurable();
  if (is_plain) return Set(key, property.value(), info);
  CallTrap(info, kDefine, Boolean::New(isolate, is_accessor));
  return Intercepted::kYes;
}

void Names(const PropertyCallbackInfo<Array>& info) {
  Local<Value> names;
  if (CallTrap(info, kNames).ToLocal(&names) && names->IsArray()) info.GetReturnValue().Set(names.As<Array>());
}

timespec Now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time;
}

}  // namespace

// makeEnvironment([get, set, delete, names, refuseDefinition]) returns an object whose properties those functions
// supply. Unlike a Proxy, it can be inspected and cloned. A snapshot cannot hold it.
NODUS_NATIVE(process, makeEnvironment) {
  NODUS_REQUIRE(args[0]->IsArray());
  using N = Local<Name>;
  Local<ObjectTemplate> shape = ObjectTemplate::New(args.GetIsolate());
  shape->SetHandler(
      NamedPropertyHandlerConfiguration(Get<N>, Set<N>, Query<N>, Delete<N>, Names, Define<N>, nullptr, args[0]));
  shape->SetHandler(IndexedPropertyHandlerConfiguration(Get<uint32_t>, Set<uint32_t>, Query<uint32_t>, Delete<uint32_t>,
                                                        nullptr, Define<uint32_t>, nullptr, args[0]));
  Local<Object> environment;
  if (shape->NewInstance(args.GetIsolate()->GetCurrentContext()).ToLocal(&environment)) {
    args.GetReturnValue().Set(environment);
  }
}

NODUS_NATIVE(process, timeZoneChanged) {
  tzset();
  args.GetIsolate()->DateTimeConfigurationChangeNotification(Isolate::TimeZoneDetection::kRedetect);
}

// hrtime(out) stores the monotonic clock's seconds and nanoseconds in a Uint32Array.
NODUS_NATIVE(process, hrtime) {
  NODUS_REQUIRE(args[0]->IsUint32Array() && args[0].As<Uint32Array>()->Length() >= 2);
  timespec time = Now();
  auto* out = reinterpret_cast<uint32_t*>(BytesOf(args[0]).data);
  out[0] = time.tv_sec;
  out[1] = time.tv_nsec;
}

NODUS_NATIVE(process, nanoseconds) {
  timespec time = Now();
  args.GetReturnValue().Set(BigInt::New(args.GetIsolate(), time.tv_sec * 1000000000LL + time.tv_nsec));
}

// heapUsage() returns [total, used, external, limit, buffers] in bytes.
NODUS_NATIVE(process, heapUsage) {
  Isolate* isolate = args.GetIsolate();
  HeapStatistics heap;
  isolate->GetHeapStatistics(&heap);
  Local<Value> sizes[] = {Number::New(isolate, heap.total_heap_size()), Number::New(isolate, heap.used_heap_size()),
                          Number::New(isolate, heap.external_memory()), Number::New(isolate, heap.heap_size_limit()),
                          Number::New(isolate, nodus_isolate::From(isolate)->allocator->BufferBytes())};
  args.GetReturnValue().Set(Array::New(isolate, sizes, std::size(sizes)));
}

// libcVersions() returns the version of glibc that is loaded, and the one that the shim was compiled with.
NODUS_NATIVE(process, libcVersions) {
  Isolate* isolate = args.GetIsolate();
  std::string compiled = std::to_string(__GLIBC__) + "." + std::to_string(__GLIBC_MINOR__);
  Local<Value> versions[] = {Key(isolate, gnu_get_libc_version()), Key(isolate, compiled.c_str())};
  args.GetReturnValue().Set(Array::New(isolate, versions, std::size(versions)));
}

// sharedObjects() returns the path of each loaded library.
NODUS_NATIVE(process, sharedObjects) {
  LocalVector<Value> paths(args.GetIsolate());
  auto add = [](dl_phdr_info* library, size_t, void* list) {
    if (*library->dlpi_name)
      static_cast<LocalVector<Value>*>(list)->push_back(Key(Isolate::GetCurrent(), library->dlpi_name));
    return 0;
  };
  dl_iterate_phdr(add, &paths);
  args.GetReturnValue().Set(Array::New(args.GetIsolate(), paths.data(), paths.size()));
}

NODUS_NATIVE(process, architecture) {
#if defined(__aarch64__)
  args.GetReturnValue().Set(Key(args.GetIsolate(), "arm64"));
#else
  args.GetReturnValue().Set(Key(args.GetIsolate(), "x64"));
#endif
}

NODUS_NATIVE(process, engineVersion) { args.GetReturnValue().Set(Key(args.GetIsolate(), V8::GetVersion())); }

}  // namespace nodus
