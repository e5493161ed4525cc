// Globals that look like plain data, yet are computed when read.
#include "isolate.h"

namespace nodus {
namespace {

void Compute(Local<Name> name, const PropertyCallbackInfo<Value>& info) {
  Local<Value> value;
  if (nodus_isolate::From(info.GetIsolate())->CallHook("computeGlobal", {name}).ToLocal(&value)) {
    info.GetReturnValue().Set(value);
  }
}

// Only its address is used, which the snapshot must know.
const Native compute_reference("lazy", nullptr, reinterpret_cast<FunctionCallback>(reinterpret_cast<void*>(Compute)));

}  // namespace

// defineGlobal(name, enumerable). Assigning to the property makes it an ordinary one.
NODUS_NATIVE(lazy, defineGlobal) {
  NODUS_REQUIRE(args[0]->IsName());
  Local<Context> context = args.GetIsolate()->GetCurrentContext();
  PropertyAttribute attributes = args[1]->IsTrue() ? None : DontEnum;
  Maybe<bool> defined =
      context->Global()->SetNativeDataProperty(context, args[0].As<Name>(), Compute, nullptr, {}, attributes);
  args.GetReturnValue().Set(defined.FromMaybe(false));
}

}  // namespace nodus
