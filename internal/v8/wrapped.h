// C++ objects that JavaScript holds as opaque values.
#ifndef NODUS_WRAPPED_H_
#define NODUS_WRAPPED_H_

#include "isolate.h"

namespace nodus {

// Owns an isolate's objects of type T. Each lives until its value is collected or the isolate is freed.
template <class T>
class Wrapped final : public NativeState {
 public:
  static Local<External> Wrap(Isolate* isolate, std::unique_ptr<T> object) {
    void* address = object.get();
    Local<External> value = External::New(isolate, address, kExternalPointerTypeTagDefault);
    Entry& entry = Of(isolate)[address] = {std::move(object), Global<External>(isolate, value)};
    entry.value.SetWeak(
        address, [](const WeakCallbackInfo<void>& info) { Of(info.GetIsolate()).erase(info.GetParameter()); },
        WeakCallbackType::kParameter);
    return value;
  }

  // Null for any other value.
  static T* Unwrap(Isolate* isolate, Local<Value> value) {
    if (!value->IsExternal()) return nullptr;
    auto found = Of(isolate).find(value.As<External>()->Value(kExternalPointerTypeTagDefault));
    return found == Of(isolate).end() ? nullptr : found->second.object.get();
  }

 private:
  struct Entry {
    std::unique_ptr<T> object;
    Global<External> value;
  };

  static auto& Of(Isolate* isolate) { return nodus_isolate::From(isolate)->State<Wrapped>().entries_; }

  std::unordered_map<void*, Entry> entries_;
};

}  // namespace nodus

#endif  // NODUS_WRAPPED_H_
