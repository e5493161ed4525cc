package runtime

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var (
	calls  = flag.Int("calls", 4, "how often TestArguments calls each function")
	seed   = flag.Int("seed", 1, "the seed of TestArguments")
	target = flag.String("target", "", "a pattern for the modules, op:BINDING and native:GROUP that TestArguments calls")
)

var lastWords = regexp.MustCompile(`(?ms)^(panic|fatal|SIG|#|terminate|---|==|WARNING: DATA).*`)

const (
	// Set for the process that makes the calls: the step to begin at.
	firstStepVariable = "NODUS_FUZZ_FROM"
	// Only a call that hangs meets this limit.
	callTimeout = time.Minute
)

// TestArguments calls every op, native and public function with wrong, huge, detached and resized arguments.
// A call may return or throw. It may not crash, hang or make Go panic.
func TestArguments(t *testing.T) {
	if from := os.Getenv(firstStepVariable); from != "" {
		first, _ := strconv.Atoi(from)
		makeCalls(t, first)
		return
	}
	for step := 0; step >= 0; {
		step = superviseCalls(t, step)
	}
}

// superviseCalls returns the step after the one that killed the caller, or -1 when all are done.
func superviseCalls(t *testing.T, step int) int {
	reports, theirs, err := os.Pipe()
	must(t, err)
	defer func() { _ = reports.Close() }()
	var output bytes.Buffer
	caller := startCaller(t, step, theirs, &output)
	_ = theirs.Close()

	call, done := "", false
	lines := bufio.NewScanner(reports)
	for reports.SetReadDeadline(time.Now().Add(callTimeout)) == nil && lines.Scan() {
		switch kind, text, _ := strings.Cut(lines.Text(), " "); kind {
		case "step":
			step, _ = strconv.Atoi(text)
		case "call":
			call = text
		case "fault":
			t.Errorf("%s: %s", call, text)
		case "done":
			t.Log(text)
			done = true
		}
	}
	if lines.Err() != nil {
		_ = caller.Process.Signal(syscall.SIGQUIT) // for its stacks
	}
	if err := caller.Wait(); err != nil || !done {
		t.Errorf("at or before %s: %v\n%.2000s", call, cmp.Or(lines.Err(), err), lastWords.Find(output.Bytes()))
	}
	if done || call == "" {
		return -1
	}
	return step + 1
}

// The runtimes are granted only a scratch folder. Where the machine allows, namespaces stand behind the grants.
func startCaller(t *testing.T, step int, reports *os.File, output io.Writer) *exec.Cmd {
	confined := &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	var err error
	for _, attributes := range []*syscall.SysProcAttr{confined, {Pdeathsig: syscall.SIGKILL}} {
		caller := exec.Command(os.Args[0], "-test.run=^TestArguments$",
			fmt.Sprint("-calls=", *calls), fmt.Sprint("-seed=", *seed), "-target="+*target)
		caller.Env = append(os.Environ(), fmt.Sprint(firstStepVariable, "=", step), "TMPDIR="+t.TempDir())
		caller.ExtraFiles, caller.Stdout, caller.Stderr, caller.SysProcAttr = []*os.File{reports}, output, output, attributes
		if err = caller.Start(); err == nil {
			return caller
		}
	}
	t.Fatal(err)
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
