// A C++ class on node-addon-api. docs/addons.md builds it.
#include <napi.h>

class Average : public Napi::ObjectWrap<Average> {
 public:
  explicit Average(const Napi::CallbackInfo& info) : ObjectWrap(info) {}

  static Napi::Object Init(Napi::Env env, Napi::Object exports) {
    exports["Average"] =
        DefineClass(env, "Average", {InstanceMethod<&Average::Add>("add"), InstanceAccessor<&Average::Mean>("value")});
    return exports;
  }

 private:
  Napi::Value Add(const Napi::CallbackInfo& info) {
    if (!info[0].IsNumber()) throw Napi::TypeError::New(info.Env(), "Expected a number");
    sum_ += info[0].As<Napi::Number>().DoubleValue();
    count_++;
    return info.This();
  }

  Napi::Value Mean(const Napi::CallbackInfo& info) { return Napi::Number::New(info.Env(), sum_ / count_); }

  double sum_ = 0;
  double count_ = 0;
};

static Napi::Object Init(Napi::Env env, Napi::Object exports) { return Average::Init(env, exports); }

NODE_API_MODULE(average, Init)
