package v8

// #include "shim.h"
import "C"

// Parcel is a cloned value on its way between isolates. It is delivered or dropped once, on any thread.
type Parcel uintptr

// Collect takes the parcel that JavaScript knows by an id. It reports false if there is none.
func (iso *Isolate) Collect(id uint32) (Parcel, bool) {
	parcel := Parcel(C.nodus_parcel_collect(iso.shim, C.uint32_t(id)))
	return parcel, parcel != 0
}

// Deliver returns the id by which JavaScript can unpack a parcel.
func (iso *Isolate) Deliver(p Parcel) uint32 {
	return uint32(C.nodus_parcel_deliver(iso.shim, C.uintptr_t(p)))
}

// Share returns a second parcel with the same contents, which must include no transferred buffer.
func (p Parcel) Share() Parcel {
	C.nodus_parcel_share(C.uintptr_t(p))
	return p
}

// Drop frees a parcel that will not be unpacked.
func (p Parcel) Drop() { C.nodus_parcel_drop(C.uintptr_t(p)) }
