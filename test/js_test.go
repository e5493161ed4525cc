// Package test runs the built command. Each file named *.test.js or *.test.mjs under js/ is a program
// that passes by exiting with status 0. Run make first.
package test

import (
	"context"
	"flag"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// Only a hung program meets this limit.
const programTimeout = 2 * time.Minute

var commandPath = flag.String("command", "../bin/nodus", "the executable to test")

var testProgram = regexp.MustCompile(`\.test\.[cm]?[jt]s$`)

// nodus returns the path of the command under test.
func nodus(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs(*commandPath)
	if err == nil {
		_, err = exec.LookPath(path)
	}
	if err != nil {
		t.Fatalf("run make first: %v", err)
	}
	return path
}

func TestPrograms(t *testing.T) {
	err := filepath.WalkDir("js", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "fixtures" {
			return fs.SkipDir
		}
		if testProgram.MatchString(path) {
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				ctx, cancel := context.WithTimeout(t.Context(), programTimeout)
				defer cancel()
				command := exec.CommandContext(ctx, nodus(t), path)
				command.WaitDelay = time.Second
				if output, err := command.CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, output)
				}
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
