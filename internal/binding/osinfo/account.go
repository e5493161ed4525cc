package osinfo

import (
	"os"
	"os/user"
	"strconv"
	"strings"
	"syscall"
)

type accountInfo struct {
	UID                      int `js:"uid"`
	GID                      int `js:"gid"`
	Username, Homedir, Shell []byte
}

// account describes the effective user.
//
//op:sync
func account() (accountInfo, error) {
	uid := os.Geteuid()
	found, err := user.LookupId(strconv.Itoa(uid))
	if err != nil {
		return accountInfo{}, syscall.ENOENT
	}
	shell := shellOf(found.Username, systemFile("/etc/passwd"))
	return accountInfo{uid, int(number(found.Gid)), []byte(found.Username), []byte(found.HomeDir), shell}, nil
}

// shellOf reads the one field that os/user leaves out.
func shellOf(username, accounts string) []byte {
	for line := range strings.Lines(accounts) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) == 7 && fields[0] == username {
			return []byte(fields[6])
		}
	}
	return nil
}
