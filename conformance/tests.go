package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// test is one file, by its path under test/.
type test struct{ group, path string }

var (
	usesInternals = regexp.MustCompile(`--expose[-_]internals|internalBinding\(`)
	moduleName    = regexp.MustCompile(`^test-([a-zA-Z0-9]+).*\.m?js$`)
	flagsComment  = regexp.MustCompile(`(?m)^// Flags:\s+(--.*)`)
	envComment    = regexp.MustCompile(`(?m)^// Env:\s+(.*)`)
	skipped       = regexp.MustCompile(`(?m)^1\.\.0 # Skipped`)
)

// findTests reads a list or, without one, takes each test that uses only public API, grouped by its first word.
func findTests(root, list string) (tests []test, err error) {
	if list != "" {
		content, err := os.ReadFile(list)
		for line := range strings.Lines(string(content)) {
			group, path, _ := strings.Cut(strings.TrimSpace(line), "\t")
			tests = append(tests, test{group, path})
		}
		return tests, err
	}
	for _, folder := range []string{"parallel", "sequential", "es-module"} {
		entries, err := os.ReadDir(filepath.Join(root, "test", folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name, path := moduleName.FindStringSubmatch(entry.Name()), filepath.Join(folder, entry.Name())
			if source, err := os.ReadFile(filepath.Join(root, "test", path)); err == nil && name != nil && !usesInternals.Match(source) {
				tests = append(tests, test{name[1], path})
			}
		}
	}
	return tests, nil
}

func wordsOf(comment *regexp.Regexp, source []byte) []string {
	if found := comment.FindSubmatch(source); found != nil {
		return strings.Fields(string(found[1]))
	}
	return nil
}

// run returns why the test failed. A skip is a failure. Tests that run at once have different slots.
func (t test) run(executable, root string, slot int) error {
	const firstPort, portsPerSlot = 12346, 100
	path := filepath.Join(root, "test", t.path)
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), *timeout)
	defer cancel()
	command := exec.CommandContext(ctx, executable, append(wordsOf(flagsComment, source), path)...)
	command.Dir, command.WaitDelay = root, time.Second
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Env = append(append(os.Environ(), wordsOf(envComment, source)...), "NODE_SKIP_FLAG_CHECK=1",
		fmt.Sprint("TEST_SERIAL_ID=", slot), fmt.Sprint("TEST_THREAD_ID=", slot),
		fmt.Sprint("NODE_COMMON_PORT=", firstPort+portsPerSlot*slot))
	output, err := command.CombinedOutput()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
	}
	switch {
	case ctx.Err() != nil:
		return errors.New("timed out")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return err
	case skipped.Match(output):
		return errors.New("skipped")
	}
	return nil
}
