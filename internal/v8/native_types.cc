// Natives that tell what an object is, whatever its prototype claims.
#include "isolate.h"

namespace nodus {
namespace {

// In the order of lib/internal/util/kinds.js.
enum Kind : int32_t {
  kOrdinary,
  kArray,
  kFunction,
  kProxy,
  kError,
  kMap,
  kSet,
  kDate,
  kRegExp,
  kTypedArray,
  kDataView,
  kArrayBuffer,
  kSharedArrayBuffer,
  kPromise,
  kWeakMap,
  kWeakSet,
  kMapIterator,
  kSetIterator,
  kArguments,
  kNamespace,
  kBoxed,
  kExternal,
};

bool IsBoxed(Local<Value> value) {
  return value->IsNumberObject() || value->IsStringObject() || value->IsBooleanObject() || value->IsBigIntObject() ||
         value->IsSymbolObject();
}

// Whether a value is an object of no special type, which V8's header can tell without a call into the library.
bool IsPlainObject(Local<Value> value) {
  using internal::Internals;
  internal::Address raw = internal::ValueHelper::ValueAsAddress(*value);
  return Internals::HasHeapObjectTag(raw) && Internals::GetInstanceType(raw) == Internals::kJSObjectType;
}

Kind KindOf(Local<Value> value) {
  if (IsPlainObject(value)) return kOrdinary;
  if (value->IsArray()) return kArray;
  if (value->IsProxy()) return kProxy;
  if (value->IsFunction()) return kFunction;
  if (value->IsNativeError()) return kError;
  if (value->IsMap()) return kMap;
  if (value->IsSet()) return kSet;
  if (value->IsDate()) return kDate;
  if (value->IsRegExp()) return kRegExp;
  if (value->IsArrayBufferView()) return value->IsTypedArray() ? kTypedArray : kDataView;
  if (value->IsArrayBuffer()) return kArrayBuffer;
  if (value->IsSharedArrayBuffer()) return kSharedArrayBuffer;
  if (value->IsPromise()) return kPromise;
  if (value->IsWeakMap()) return kWeakMap;
  if (value->IsWeakSet()) return kWeakSet;
  if (value->IsMapIterator()) return kMapIterator;
  if (value->IsSetIterator()) return kSetIterator;
  if (value->IsArgumentsObject()) return kArguments;
  if (value->IsModuleNamespaceObject()) return kNamespace;
  if (IsBoxed(value)) return kBoxed;
  return value->IsExternal() ? kExternal : kOrdinary;
}

}  // namespace

NODUS_NATIVE(types, kindOf) { args.GetReturnValue().Set(KindOf(args[0])); }

NODUS_NATIVE(types, isBoxedPrimitive) { args.GetReturnValue().Set(IsBoxed(args[0])); }

NODUS_NATIVE(types, isAnyArrayBuffer) {
  args.GetReturnValue().Set(args[0]->IsArrayBuffer() || args[0]->IsSharedArrayBuffer());
}

#define NODUS_TYPE_TEST(Type) \
  NODUS_NATIVE(types, is##Type) { args.GetReturnValue().Set(args[0]->Is##Type()); }

NODUS_TYPE_TEST(ArgumentsObject)
NODUS_TYPE_TEST(ArrayBuffer)
NODUS_TYPE_TEST(AsyncFunction)
NODUS_TYPE_TEST(BigIntObject)
NODUS_TYPE_TEST(BooleanObject)
NODUS_TYPE_TEST(Date)
NODUS_TYPE_TEST(External)
NODUS_TYPE_TEST(GeneratorFunction)
NODUS_TYPE_TEST(GeneratorObject)
NODUS_TYPE_TEST(Map)
NODUS_TYPE_TEST(MapIterator)
NODUS_TYPE_TEST(ModuleNamespaceObject)
NODUS_TYPE_TEST(NativeError)
NODUS_TYPE_TEST(NumberObject)
NODUS_TYPE_TEST(Promise)
NODUS_TYPE_TEST(Proxy)
NODUS_TYPE_TEST(RegExp)
NODUS_TYPE_TEST(Set)
NODUS_TYPE_TEST(SetIterator)
NODUS_TYPE_TEST(SharedArrayBuffer)
NODUS_TYPE_TEST(StringObject)
NODUS_TYPE_TEST(SymbolObject)
NODUS_TYPE_TEST(WeakMap)
NODUS_TYPE_TEST(WeakSet)

}  // namespace nodus
