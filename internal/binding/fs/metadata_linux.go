package fs

import (
	"math"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

const statusMask = unix.STATX_BASIC_STATS | unix.STATX_BTIME

// inspect is stat, or with host.NoFollow lstat. Its errno is bare.
func inspect(h *host.Host, path string, access host.Access) (info unix.Statx_t, err error) {
	if mounted, err := statMounted(h, path, &info); mounted {
		return info, err
	}
	_, flags := following(access&host.NoFollow == 0, access)
	_, err = callAt(h, unix.SYS_STATX, path, access, uintptr(flags), statusMask, &info)
	return info, err
}

func inspectOpen(fd int) (info unix.Statx_t, err error) {
	err = unix.Statx(fd, "", unix.AT_EMPTY_PATH, statusMask, &info)
	return info, err
}

// storeStatus writes the fields in the order that lib/internal/fs/stats.js reads, as far as they fit.
func storeStatus(out []byte, s *unix.Statx_t) {
	copy(op.Cast[int64](out), []int64{
		int64(unix.Mkdev(s.Dev_major, s.Dev_minor)), int64(s.Mode), int64(s.Nlink), int64(s.Uid), int64(s.Gid),
		int64(unix.Mkdev(s.Rdev_major, s.Rdev_minor)), int64(s.Blksize), int64(s.Ino), int64(s.Size), int64(s.Blocks),
		s.Atime.Sec, int64(s.Atime.Nsec), s.Mtime.Sec, int64(s.Mtime.Nsec),
		s.Ctime.Sec, int64(s.Ctime.Nsec), s.Btime.Sec, int64(s.Btime.Nsec),
	})
}

// stat fills out. If the file may be missing and is, it returns false, which is far cheaper than an error.
//
//op:async
func stat(h *host.Host, path string, follow, mayBeMissing bool, out []byte) (bool, error) {
	access, _ := following(follow, host.Read)
	info, err := inspect(h, path, access)
	storeStatus(out, &info)
	if mayBeMissing && (err == unix.ENOENT || follow && err == unix.ENOTDIR) {
		return false, nil
	}
	return true, pathError(linkVariant("stat", follow), path, err)
}

// linkVariant names the form of a system call that does not follow links, if that is the one in use.
func linkVariant(syscall string, follow bool) string {
	if follow {
		return syscall
	}
	return "l" + syscall
}

//op:async
func fstat(h *host.Host, fd int, out []byte) (bool, error) {
	var info unix.Statx_t
	err := onFD(h, "fstat", fd, func(real int) (err error) {
		info, err = inspectOpen(real)
		return err
	})
	storeStatus(out, &info)
	return true, err
}

//op:async
func statfs(h *host.Host, path string) ([]int64, error) {
	var s unix.Statfs_t
	err := onPath(h, "statfs", path, host.Read, func(real string) error { return unix.Statfs(real, &s) })
	return []int64{
		s.Type, s.Bsize, s.Frsize, int64(s.Blocks), int64(s.Bfree), int64(s.Bavail), int64(s.Files), int64(s.Ffree),
	}, err
}

//op:async
func access(h *host.Host, path string, mode uint32) error {
	return pathError("access", path, checkAccess(h, path, mode))
}

func checkAccess(h *host.Host, path string, mode uint32) error {
	mounted, err := findMounted(h, path)
	if !mounted {
		_, err = callAt(h, unix.SYS_FACCESSAT, path, host.Read, uintptr(mode), 0, nil)
		return err
	}
	if err == nil && mode&unix.W_OK != 0 {
		return unix.EROFS
	}
	return err
}

// exists fails only when the host refuses.
//
//op:async
func exists(h *host.Host, path string) (bool, error) {
	err := checkAccess(h, path, unix.F_OK)
	if _, ok := err.(unix.Errno); ok {
		return false, nil
	}
	return err == nil, err
}

//op:async
func chmod(h *host.Host, path string, mode uint32) error {
	return onPath(h, "chmod", path, host.Write, func(real string) error { return unix.Chmod(real, mode) })
}

//op:async
func fchmod(h *host.Host, fd int, mode uint32) error {
	return onFD(h, "fchmod", fd, func(real int) error { return unix.Fchmod(real, mode) })
}

//op:async
func chown(h *host.Host, path string, uid, gid int, follow bool) error {
	access, flags := following(follow, host.Write)
	return onPath(h, linkVariant("chown", follow), path, access, func(real string) error {
		return unix.Fchownat(unix.AT_FDCWD, real, uid, gid, flags)
	})
}

//op:async
func fchown(h *host.Host, fd, uid, gid int) error {
	return onFD(h, "fchown", fd, func(real int) error { return unix.Fchown(real, uid, gid) })
}

// timespec rounds to microseconds, which is all that a double holds of a date in this century.
func timespec(seconds float64) unix.Timespec {
	whole := math.Floor(seconds)
	micros := int64(math.Round((seconds - whole) * 1e6))
	return unix.Timespec{Sec: int64(whole) + micros/1e6, Nsec: micros % 1e6 * 1e3}
}

//op:async
func utimes(h *host.Host, path string, accessed, modified float64, follow bool) error {
	access, flags := following(follow, host.Write)
	return onPath(h, linkVariant("utime", follow), path, access, func(real string) error {
		return unix.UtimesNanoAt(unix.AT_FDCWD, real, []unix.Timespec{timespec(accessed), timespec(modified)}, flags)
	})
}

//op:async
func futimes(h *host.Host, fd int, accessed, modified float64) error {
	return onFD(h, "futime", fd, func(real int) error {
		times := [2]unix.Timespec{timespec(accessed), timespec(modified)}
		// x/sys has no futimens, and its Futimes needs /proc.
		if _, _, errno := unix.Syscall6(unix.SYS_UTIMENSAT, uintptr(real), 0, uintptr(unsafe.Pointer(&times)), 0, 0, 0); errno != 0 {
			return errno
		}
		return nil
	})
}
