// The global object of a node:vm context, which mirrors a sandbox object.
#ifndef NODUS_SANDBOX_H_
#define NODUS_SANDBOX_H_

#include "isolate.h"

namespace nodus {

// What a context keeps in its embedder data. Addons built for Node read fields from 32 up.
enum ContextField { kSandboxField = 1, kForbidsWasmField, kContextFields };

// The template of a global object whose properties are those of its context's sandbox.
Local<ObjectTemplate> MirrorTemplate(Isolate* isolate);

}  // namespace nodus

#endif  // NODUS_SANDBOX_H_
