// Reads small integers from their tagged word, which saves two calls into V8's library for each.
#ifndef NODUS_NUMBERS_H_
#define NODUS_NUMBERS_H_

#include <v8.h>

namespace nodus {

inline bool ReadSmallInteger(v8::Local<v8::Value> value, int32_t* result) {
  using v8::internal::Internals;
  v8::internal::Address word = v8::internal::ValueHelper::ValueAsAddress(*value);
  if (Internals::HasHeapObjectTag(word)) return false;
  *result = Internals::SmiValue(word);
  return true;
}

// Returns false if the value is not a number.
inline bool ReadNumber(v8::Local<v8::Value> value, double* result) {
  if (int32_t small; ReadSmallInteger(value, &small)) {
    *result = small;
    return true;
  }
  if (!value->IsNumber()) return false;
  *result = value.As<v8::Number>()->Value();
  return true;
}

}  // namespace nodus

#endif  // NODUS_NUMBERS_H_
