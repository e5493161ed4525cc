// Conversion between JavaScript values and cells, in both directions.
#ifndef NODUS_WIRE_H_
#define NODUS_WIRE_H_

#include "isolate.h"

namespace nodus {

// JavaScript values, flattened for Go. The slots that Go did not keep are freed with the frame.
class Frame {
 public:
  explicit Frame(nodus_isolate* self) : self_(self) {}
  ~Frame();
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  // Appends a value. Returns false after an exception.
  bool Add(Local<Value> value, int mode, int depth = 0);

  // Returns the cells. No JavaScript may run between this and Go's use of them.
  void* Finish();

 private:
  struct PendingView {
    size_t offset;
    Local<Value> value;
    bool pin;
  };

  nodus_cell* Append(uint8_t kind, size_t inline_capacity = 0);
  nodus_cell* At(size_t offset) { return reinterpret_cast<nodus_cell*>(data_ + offset); }
  void AddString(Local<String> text, int mode);
  void AddView(Local<Value> value, int mode);
  void AddHandle(Local<Value> value);
  bool AddArray(Local<Array> array, int mode, int depth);
  bool AddObject(Local<Object> object, int mode, int depth);
  void Fill(const PendingView& view);

  static constexpr size_t kDirectViews = 8;

  nodus_isolate* self_;
  alignas(8) char small_[1024];
  char* data_ = small_;
  size_t size_ = 0;
  size_t capacity_ = sizeof small_;
  // A getter may detach a buffer, so addresses are read last.
  PendingView views_[kDirectViews];
  size_t view_count_ = 0;
  std::vector<PendingView> more_views_;
  std::vector<size_t> slot_cells_;
};

// Reads the cells that Go wrote.
class Reader {
 public:
  Reader(nodus_isolate* self, const nodus_buffer* buffer, size_t offset)
      : self_(self), buffer_(buffer), offset_(offset) {}

  bool AtEnd() const { return offset_ >= buffer_->size; }
  size_t offset() const { return offset_; }
  const nodus_cell& Peek() const { return *reinterpret_cast<const nodus_cell*>(buffer_->data + offset_); }

  // Consumes one cell, without the values that belong to it.
  nodus_cell Next();

  // Consumes one value. Empty after an exception.
  MaybeLocal<Value> Read();

  // Consumes count values into out. Returns false after an exception.
  bool ReadAll(size_t count, LocalVector<Value>* out);

  // Consumes count values, freeing the memory that they own.
  void Skip(size_t count);

 private:
  MaybeLocal<Value> ReadObject(size_t pairs);

  nodus_isolate* self_;
  const nodus_buffer* buffer_;  // by pointer, since a hook may make Go grow it
  size_t offset_;
};

}  // namespace nodus

#endif  // NODUS_WIRE_H_
