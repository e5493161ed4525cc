// V8 maps each 256 KiB page of its heap by itself, which costs three system calls and 64 faults.
// Cut from one huge page, eight of them cost a single fault. Each is still an ordinary mapping, freed as any other.
#include <sys/mman.h>

#include <chrono>
#include <mutex>

#include "page_allocator.h"

namespace nodus {
namespace {

constexpr size_t kHeapPage = 256 << 10;
constexpr size_t kHugePage = 2 << 20;
// About what the small pages would cost. A huge one takes several times longer when Linux must compact memory for it,
// or when a virtual machine has given it back to its host. The next is then likely to be as slow.
constexpr auto kSlowFault = std::chrono::milliseconds(1);
// One such fault would add a third to a program that does little more than start.
constexpr size_t kPagesToStart = 24;

class HugePageAllocator final : public v8::PageAllocator {
 public:
  explicit HugePageAllocator(v8::PageAllocator* base) : base_(base) {}

  void* AllocatePages(void* hint, size_t size, size_t alignment, Permission access) override {
    return AllocatePages(size, alignment, access, AllocationHint().WithAddress(hint));
  }

  void* AllocatePages(size_t size, size_t alignment, Permission access, AllocationHint hint) override {
    void* page = size == kHeapPage && alignment == kHeapPage && access == kReadWrite ? CutPage(hint) : nullptr;
    return page ? page : base_->AllocatePages(size, alignment, access, hint);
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
  void* CutPage(AllocationHint hint) {
    std::lock_guard lock(mutex_);
    if (++pages_ <= kPagesToStart) return nullptr;
    if (left_ == 0 && (were_slow_ || !MapHugePage(hint))) return nullptr;
    left_ -= kHeapPage;
    return huge_page_ + left_;
  }

  bool MapHugePage(AllocationHint hint) {
    huge_page_ = static_cast<char*>(base_->AllocatePages(hint.Address(), kHugePage, kHugePage, kReadWrite));
    if (!huge_page_) return false;
    // Where huge pages are off, this fails and the memory is ordinary.
    madvise(huge_page_, kHugePage, MADV_HUGEPAGE);
    auto start = std::chrono::steady_clock::now();
    *static_cast<volatile char*>(huge_page_) = 0;
    were_slow_ = std::chrono::steady_clock::now() - start > kSlowFault;
    left_ = kHugePage;
    return true;
  }

  v8::PageAllocator* base_;
  std::mutex mutex_;
  char* huge_page_ = nullptr;
  size_t left_ = 0;
  size_t pages_ = 0;
  bool were_slow_ = false;
};

}  // namespace

std::unique_ptr<v8::PageAllocator> WithHugePages(v8::PageAllocator* base) {
  return std::make_unique<HugePageAllocator>(base);
}

}  // namespace nodus
