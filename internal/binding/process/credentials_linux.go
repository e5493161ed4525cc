package process

import (
	"os"
	"os/user"
	"strconv"
	"strings"
	"syscall"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
)

// credentials returns the real and effective user, then the real and effective group.
//
//op:sync
func credentials() []int { return []int{os.Getuid(), os.Geteuid(), os.Getgid(), os.Getegid()} }

//op:sync
func groups() ([]int, error) { return os.Getgroups() }

// userID returns -1 for an unknown name.
//
//op:sync
func userID(name string) int {
	found, err := user.Lookup(name)
	if err != nil {
		return -1
	}
	id, _ := strconv.Atoi(found.Uid)
	return id
}

// groupID returns -1 for an unknown name.
//
//op:sync
func groupID(name string) int {
	found, err := user.LookupGroup(name)
	if err != nil {
		return -1
	}
	id, _ := strconv.Atoi(found.Gid)
	return id
}

// groupsOfUser takes a name or a number. An unknown user has no groups.
//
//op:sync
func groupsOfUser(name string) []int {
	found, err := user.Lookup(name)
	if err != nil {
		found, err = user.LookupId(name)
	}
	ids := []int{}
	if err == nil {
		names, _ := found.GroupIds()
		for _, text := range names {
			id, _ := strconv.Atoi(text)
			ids = append(ids, id)
		}
	}
	return ids
}

// setCredentials makes one of the system calls that change who the process is, and returns its errno.
//
//op:sync
func setCredentials(h *host.Host, call string, ids []int) (int, error) {
	if err := h.Allow(host.ProcessControl, ""); err != nil {
		return 0, err
	}
	if call == "setgroups" {
		return op.Errno(syscall.Setgroups(ids)), nil
	}
	set := map[string]func(int) error{
		"setuid": syscall.Setuid, "seteuid": syscall.Seteuid, "setgid": syscall.Setgid, "setegid": syscall.Setegid,
	}[call]
	return op.Errno(set(ids[0])), nil
}

// umask reads the mask without changing it, which would race with files being made on the pool.
//
//op:sync
func umask() (int, error) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "Umask:\t")
	digits, _, _ := strings.Cut(rest, "\n")
	mask, err := strconv.ParseInt(digits, 8, 32)
	return int(mask), err
}

//op:sync
func setUmask(h *host.Host, mask int) (int, error) {
	if err := h.Allow(host.ProcessControl, ""); err != nil {
		return 0, err
	}
	return syscall.Umask(mask), nil
}
