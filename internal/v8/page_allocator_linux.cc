// V8 maps each 256 KiB page of its heap by itself, which costs three system calls and 64 faults.
// Cut from one huge page, eight of them cost a single fault. Each is still an ordinary mapping, freed as any other.
#include <sys/mman.h>

#include <mutex>

#include "page_allocator.h"

namespace nodus {
namespace {

constexpr size_t kHeapPage = 256 << 10;
constexpr size_t kHugePage = 2 << 20;

class HugePageAllocator final : public v8::PageAllocator {
 public:
  explicit HugePageAllocator(v8::PageAllocator* base) : base_(base) {}

  void* AllocatePages(void* hint, size_t size, size_t alignment, Permission access) override {
    return AllocatePages(size, alignment, access, AllocationHint().WithAddress(hint));
  }

  void* AllocatePages(size_t size, size_t alignment, Permission access, AllocationHint hint) override {
    if (size != kHeapPage || alignment != kHeapPage || access != kReadWrite) {
      void* memory = base_->AllocatePages(size, alignment, access, hint);
      if (memory && size >= kHugePage && alignment == kHeapPage && access == kReadWrite)
        madvise(memory, size, MADV_HUGEPAGE);
      return memory;
    }
    std::lock_guard lock(mutex_);
    if (left_ == 0) {
      huge_page_ = static_cast<char*>(base_->AllocatePages(hint.Address(), kHugePage, kHugePage, kReadWrite));
      if (!huge_page_) return nullptr;
      // Where huge pages are off, this fails and the memory is ordinary.
      madvise(huge_page_, kHugePage, MADV_HUGEPAGE);
      left_ = kHugePage;
    }
    left_ -= kHeapPage;
    return huge_page_ + left_;
  }

  size_t AllocatePageSize() override { return base_->AllocatePageSize(); }
  size_t CommitPageSize() override { return base_->CommitPageSize(); }
  void SetRandomMmapSeed(int64_t seed) override { base_->SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return base_->GetRandomMmapAddr(); }
  bool ResizeAllocationAt(void* at, size_t size, size_t new_size, Permission access) override {
    return base_->ResizeAllocationAt(at, size, new_size, access);
  }
  bool FreePages(void* at, size_t size) override { return base_->FreePages(at, size); }
  bool ReleasePages(void* at, size_t size, size_t new_size) override { return base_->ReleasePages(at, size, new_size); }
  bool SetPermissions(void* at, size_t size, Permission access) override {
    return base_->SetPermissions(at, size, access);
  }
  bool RecommitPages(void* at, size_t size, Permission access) override {
    return base_->RecommitPages(at, size, access);
  }
  bool DiscardSystemPages(void* at, size_t size) override { return base_->DiscardSystemPages(at, size); }
  bool DecommitPages(void* at, size_t size) override { return base_->DecommitPages(at, size); }
  bool SealPages(void* at, size_t size) override { return base_->SealPages(at, size); }

 private:
  v8::PageAllocator* base_;
  std::mutex mutex_;
  char* huge_page_ = nullptr;
  size_t left_ = 0;
};

}  // namespace

std::unique_ptr<v8::PageAllocator> WithHugePages(v8::PageAllocator* base) {
  return std::make_unique<HugePageAllocator>(base);
}

}  // namespace nodus
