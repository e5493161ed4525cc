package v8

// #include <malloc.h>
import "C"

// KeepFreedMemory makes the process's malloc slower to give memory back. By default it does so whenever a batch
// of buffers is freed, and the next batch pays a fault for every page.
func KeepFreedMemory() {
	const kept, step = 16 << 20, 1 << 20
	C.mallopt(C.M_TRIM_THRESHOLD, kept)
	C.mallopt(C.M_MMAP_THRESHOLD, kept)
	C.mallopt(C.M_TOP_PAD, step)
}
