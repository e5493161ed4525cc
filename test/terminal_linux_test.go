package test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// terminal is the user's side of a pseudo-terminal on which nodus runs.
type terminal struct {
	t       *testing.T
	master  *os.File
	slave   *os.File
	command *exec.Cmd
	unread  []byte
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openTerminal(t *testing.T, home string, args ...string) *terminal {
	t.Helper()
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	must(t, err)
	must(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	must(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	must(t, err)
	slave, err := os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	term := &terminal{t: t, master: os.NewFile(uintptr(fd), "master"), slave: slave}
	must(t, term.master.SetDeadline(time.Now().Add(programTimeout)))
	term.command = exec.CommandContext(t.Context(), nodus(t), args...)
	term.command.Env = []string{"TERM=xterm", "NO_COLOR=1", "HOME=" + home}
	term.command.Stdin, term.command.Stdout, term.command.Stderr = slave, slave, slave
	term.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(t, term.command.Start())
	t.Cleanup(func() {
		_ = slave.Close()
		_ = term.master.Close()
	})
	return term
}

// exchange presses keys, and reads until the screen has shown want.
func (term *terminal) exchange(keys, want string) {
	term.t.Helper()
	_, err := term.master.WriteString(keys)
	must(term.t, err)
	for {
		if _, after, found := bytes.Cut(term.unread, []byte(want)); found {
			term.unread = after
			return
		}
		chunk := make([]byte, 4096)
		count, err := term.master.Read(chunk)
		if err != nil {
			term.t.Fatalf("after %q: got %q, want %q: %v", keys, term.unread, want, err)
		}
		term.unread = append(term.unread, chunk[:count]...)
	}
}

func TestREPLOnATerminal(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	term := openTerminal(t, home)
	term.exchange("", "> ")
	term.exchange("const answer = await Promise.resolve(\r", "| ")
	term.exchange("42)\r", "undefined")
	term.exchange("answ\t", "answer")
	term.exchange("\r", "42")
	term.exchange("fs.writeSync(1, 'busy ' + 2); for (;;);\r", "busy 2")
	term.exchange("\x03", "interrupted")
	const stuckWrite = "process.stdout._write = () => { delete process.stdout._write; fs.writeSync(1, 'writing ' + 3); for (;;); }"
	term.exchange("{ "+stuckWrite+"; console.log() }\r", "writing 3")
	term.exchange("\x03", "interrupted")
	term.exchange("[process.stdout.columns, process.stdin.isRaw]\r", "[ 80, ")
	term.exchange("6 * 9\r", "54")
	term.exchange("\x04", "")
	must(t, term.command.Wait())

	history, err := os.Stat(filepath.Join(home, ".node_repl_history"))
	must(t, err)
	if got := history.Mode().Perm(); got != 0o600 {
		t.Errorf("the history file's mode = %v, want 0600", got)
	}
	term = openTerminal(t, home)
	term.exchange("", "> ")
	term.exchange("\x1b[A\r", "54")
	term.exchange(".exit\r", "")
	must(t, term.command.Wait())
}

func TestRawModeEndsWithTheProcess(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, t.TempDir(), "-e", "process.stdin.setRawMode(true); console.log('raw'); process.exit()")
	term.exchange("", "raw")
	must(t, term.command.Wait())
	modes, err := unix.IoctlGetTermios(int(term.slave.Fd()), unix.TCGETS)
	must(t, err)
	if modes.Lflag&unix.ECHO == 0 {
		t.Error("echo is still off")
	}
}
