package v8

/*
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void tune_malloc(size_t kept, size_t huge_page) {
	mallopt(M_TRIM_THRESHOLD, kept);
	mallopt(M_MMAP_THRESHOLD, kept);
	mallopt(M_TOP_PAD, kept);

	// The pad is never given back, so it can lie in huge pages. The heap grows by it, and is filled up to the first.
	const size_t default_pad = 128 << 10;
	char* end = sbrk(0);
	size_t gap = -(size_t)end & (huge_page - 1);
	static void* volatile filler;
	filler = malloc(gap + default_pad);
	if (filler && (char*)sbrk(0) > end + gap) madvise(end + gap, (char*)sbrk(0) - end - gap, MADV_HUGEPAGE);
}
*/
import "C"

// TuneMalloc spares the main thread's malloc most of its page faults. By default it gives memory back whenever a batch
// of buffers is freed, and the next batch pays a fault for every page.
func TuneMalloc() { C.tune_malloc(16<<20, 2<<20) }
