package crypto

import (
	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/crypto/ossl"
)

// affordable refuses a job that needs more bytes than the machine has, since Go cannot recover from that.
func affordable(size float64) error {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return err
	}
	if size > float64(info.Totalram)*float64(info.Unit) {
		return ossl.EVP.Reason(172, "memory limit exceeded")
	}
	return nil
}
