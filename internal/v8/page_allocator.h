// Where V8's heap gets its memory.
#ifndef NODUS_PAGE_ALLOCATOR_H_
#define NODUS_PAGE_ALLOCATOR_H_

#include <v8-platform.h>

#include <memory>

namespace nodus {

// Returns an allocator that is like the base one, but lays the heap out in huge pages.
std::unique_ptr<v8::PageAllocator> WithHugePages(v8::PageAllocator* base);

}  // namespace nodus

#endif  // NODUS_PAGE_ALLOCATOR_H_
