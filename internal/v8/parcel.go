package v8

// #include "shim.h"
import "C"

// Parcel is a cloned value on its way between isolates. It is unpacked or dropped once, on any thread.
type Parcel uint64

// Share returns a second parcel with the same contents, which must include no transferred buffer.
func (p Parcel) Share() Parcel { return Parcel(C.nodus_parcel_share(C.uint64_t(p))) }

// Drop frees a parcel that will not be unpacked.
func (p Parcel) Drop() { C.nodus_parcel_drop(C.uint64_t(p)) }
