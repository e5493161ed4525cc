package examples

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// command builds an example and returns it ready to run from the repository's root.
func command(t *testing.T, example string, args ...string) *exec.Cmd {
	t.Helper()
	program := filepath.Join(t.TempDir(), example)
	if output, err := exec.Command("go", "build", "-trimpath", "-ldflags=-w", "-o", program, "./"+example).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = ".."
	return cmd
}

func expectOutput(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	if got, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(string(got), want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestHello(t *testing.T) {
	expectOutput(t, exec.Command("../bin/nodus", "hello.js"), "Hello from nodus ")
}

func TestTemplate(t *testing.T) {
	expectOutput(t, command(t, "template"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n")
}

func TestCustom(t *testing.T) {
	expectOutput(t, command(t, "custom", "-e", `import { escape } from "go:html"; console.log(escape("<b>"))`), "&lt;b&gt;\n")
}

func TestReact(t *testing.T) {
	server := command(t, "react", "-listen", "127.0.0.1:0")
	server.Stderr = t.Output()
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	url, _ := bufio.NewReader(stdout).ReadString('\n')
	response, err := http.Get(strings.TrimSpace(url) + "/?name=<Ada>")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	got, _ := io.ReadAll(response.Body)
	if want := "<main><h1>Hello, &lt;Ada&gt;</h1><ul><li>Go</li><li>V8</li></ul></main>"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
