package nodus_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/nodus-runtime/nodus"
)

// outcome is JavaScript that gives "ok", or the code of the error that source meets.
func outcome(source string) string {
	return `(async () => { const fs = require("fs"), { once } = require("events"); await (` + source +
		`) })().then(() => "ok", (error) => (error.cause ?? error).code ?? error.stack)`
}

func TestZeroOptionsGrantNothing(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer func() { _ = listener.Close() }()
	file, err := os.Create(filepath.Join(t.TempDir(), "host.js"))
	check(t, err)
	defer func() { _ = file.Close() }()

	rt := newRuntime(t, nodus.Options{})
	check(t, errors.Join(rt.SetGlobal("port", listener.Addr().(*net.TCPAddr).Port), rt.SetGlobal("file", file.Name())))
	for _, source := range []string{
		`fs.readFileSync(file)`,
		`fs.promises.stat(file)`,
		`fs.writeFileSync(file, "x")`,
		`fs.watch(file)`,
		`once(require("net").connect(port, "127.0.0.1"), "connect")`,
		`once(require("net").createServer().listen(0, "127.0.0.1"), "listening")`,
		`once(require("dgram").createSocket("udp4").bind(0, "127.0.0.1"), "listening")`,
		`require("dns").promises.lookup("localhost")`,
		`fetch("http://127.0.0.1:" + port)`,
		`require("child_process").execFileSync("true")`,
		`new (require("worker_threads").Worker)("", { eval: true })`,
		`process.kill(process.pid, 0)`,
		`process.on("SIGUSR2", () => {})`,
		`process.umask(0)`,
		`process.dlopen({}, file)`,
	} {
		expect(t, rt, outcome(source), "ERR_ACCESS_DENIED")
	}
	expect(t, rt, outcome(fmt.Sprintf(`fs.writeSync(%d, "x")`, file.Fd())), "EBADF")
	expect(t, rt, outcome(`require("assert").throws(() => require(file))`), "ok")
}

func TestLinksAndDotsStayInsideAGrant(t *testing.T) {
	root := t.TempDir()
	inside := filepath.Join(root, "in")
	check(t, errors.Join(
		os.MkdirAll(filepath.Join(inside, "tree"), 0o755),
		os.Mkdir(filepath.Join(root, "inner"), 0o755),
		os.WriteFile(filepath.Join(root, "inner/secret"), nil, 0o644),
		os.Symlink("../inner", filepath.Join(inside, "folder")),
		os.Symlink("../../inner/secret", filepath.Join(inside, "tree/file")),
		os.Symlink("../inner/new", filepath.Join(inside, "dangling")),
	))
	rt := newRuntime(t, nodus.Options{Dir: inside, Grants: nodus.Grants{Read: []string{inside}, Write: []string{inside}}})
	for source, want := range map[string]string{
		`fs.writeFileSync("own", "x")`:                                      "ok",
		`fs.readFileSync("tree/../own")`:                                    "ok",
		`fs.lstatSync("folder")`:                                            "ok",
		`fs.readFileSync("../inner/secret")`:                                "ERR_ACCESS_DENIED",
		`fs.readFileSync("folder/secret")`:                                  "ERR_ACCESS_DENIED",
		`fs.readdirSync("folder/..")`:                                       "ERR_ACCESS_DENIED",
		`fs.writeFileSync("dangling", "x")`:                                 "ERR_ACCESS_DENIED",
		`fs.linkSync("../inner/secret", "hard")`:                            "ERR_ACCESS_DENIED",
		`fs.cpSync("tree", "copy", { recursive: true, dereference: true })`: "ERR_ACCESS_DENIED",
		`process.chdir("folder")`:                                           "ERR_ACCESS_DENIED",
	} {
		expect(t, rt, outcome(`fs.writeFileSync("own", "x"), `+source), want)
	}
}
