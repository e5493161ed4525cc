package test

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// contained runs a script as the first process of new namespaces, where every mount that it uses is read-only.
func contained(t *testing.T, script string) *exec.Cmd {
	t.Helper()
	const setup = `mount -t proc proc /proc && for folder in / "$PWD" "$HOME"; do
		mount -o remount,bind,ro "$(findmnt -nfo TARGET -T "$folder")" || exit; done && exec "$@"`
	command := func(args ...string) *exec.Cmd {
		c := exec.CommandContext(t.Context(), "sh", append([]string{"-c", setup, "sh"}, args...)...)
		c.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		return c
	}
	if output, err := command("true").CombinedOutput(); err != nil {
		t.Skipf("this machine grants no namespaces: %v %s", err, output)
	}
	return command(nodus(t), "-e", script)
}

func TestFirstProcessEndsOnSIGTERM(t *testing.T) {
	command := contained(t, `console.log(process.pid); setInterval(() => {}, 1000)`)
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	pid, _ := bufio.NewReader(output).ReadString('\n')
	_ = command.Process.Signal(syscall.SIGTERM)
	_ = command.Wait()
	if status := command.ProcessState.ExitCode(); pid != "1\n" || status != 143 {
		t.Errorf("pid %q ended with status %d, want pid 1 and 143", pid, status)
	}
}

func TestFirstProcessReapsOrphansOnAReadOnlyRoot(t *testing.T) {
	output, err := contained(t, `
		require('./js/support.js');
		assert.throws(() => fs.writeFileSync('probe', ''), { code: 'EROFS' });
		child_process.exec('sleep 0.1 & echo $!; exit 7', (error, orphan) => {
			const poll = setInterval(() => fs.existsSync('/proc/' + orphan.trim()) || clearInterval(poll), 20);
			setTimeout(() => process.exit(1), 60_000).unref();
			console.log(error.code);
		})`).CombinedOutput()
	if err != nil || string(output) != "7\n" {
		t.Errorf("got %q, %v; want the child's status, 7", output, err)
	}
}

func TestExampleServerTakesAPassedSocket(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	socket, err := listener.File()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", `LISTEN_FDS=1 LISTEN_PID=$$ exec "$0" ../examples/deploy/server.js`, nodus(t))
	command.ExtraFiles, command.Stderr = []*os.File{socket}, os.Stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = listener.Close(), socket.Close()
	response, err := http.Get("http://" + listener.Addr().String() + "/healthz")
	if err != nil {
		t.Fatal(err)
	}
	body, _ := io.ReadAll(response.Body)
	_ = command.Process.Signal(syscall.SIGTERM)
	if err := command.Wait(); err != nil || string(body) != "ok\n" {
		t.Errorf("got %q and then %v, want ok and a clean exit", body, err)
	}
}

func TestRunningOutOfHeapIsReportedBriefly(t *testing.T) {
	for _, script := range []string{
		`for (const kept = []; ; ) kept.push({})`,
		`setTimeout(() => { for (const kept = []; ; ) kept.push(new Array(1e6).fill(0)) })`,
	} {
		output, err := exec.Command(nodus(t), "--max-old-space-size=32", "-e", script).CombinedOutput()
		if text := string(output); err == nil || !strings.HasPrefix(text, "FATAL ERROR: ") || strings.Count(text, "\n") != 1 {
			t.Errorf("%s: got %v and %q, want one line", script, err, text)
		}
	}
}
