package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

const isolatedMark = "NODUS_CONFORMANCE_ISOLATED"

// isolate runs this program again in a network of its own, so that the tests reach only loopback.
// It returns only in the new process.
func isolate() {
	if os.Getenv(isolatedMark) != "" {
		if err := raiseLoopback(); err != nil {
			log.Fatalf("raising loopback: %v", err)
		}
		return
	}
	again := exec.Command("/proc/self/exe", os.Args[1:]...)
	again.Stdout, again.Stderr, again.Env = os.Stdout, os.Stderr, append(os.Environ(), isolatedMark+"=1")
	again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		again.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		again.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		again.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	err := again.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		log.Fatalf("making a network namespace, which needs root or user namespaces: %v", err)
	}
	os.Exit(again.ProcessState.ExitCode())
}

func raiseLoopback() error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(fd) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_RUNNING)
	return unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, request)
}
