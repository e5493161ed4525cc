package nodus_test

import (
	"testing"
	"testing/fstest"

	"github.com/nodus-runtime/nodus"
)

func TestNodeFSReadsAMountedTree(t *testing.T) {
	out := t.TempDir()
	rt := newRuntime(t, nodus.Options{
		Grants: nodus.Grants{Read: []string{out}, Write: []string{out}},
		FS:     fstest.MapFS{"a.txt": {Data: []byte("one")}, "sub/b.txt": {Data: []byte("four")}},
	})
	check(t, rt.SetGlobal("out", out))
	const prelude = `var fs = require("fs"), codeOf = (f) => { try { f() } catch (e) { return e.code + " " + e.syscall } };`
	for source, want := range map[string]string{
		`fs.readdirSync(".", { recursive: true })`:                                  "a.txt,sub,sub/b.txt",
		`[fs.statSync("sub").isDirectory(), fs.lstatSync("a.txt").isFile()]`:        "true,true",
		`fs.promises.stat("sub/b.txt").then((s) => s.size)`:                         "4",
		`[fs.existsSync("sub"), fs.existsSync("none")]`:                             "true,false",
		`fs.realpathSync("sub/../a.txt") === process.cwd() + "/a.txt"`:              "true",
		`Array.fromAsync(fs.opendirSync("."), (entry) => entry.name)`:               "a.txt,sub",
		`fs.globSync("**/*.txt").sort()`:                                            "a.txt,sub/b.txt",
		`fs.createReadStream("sub/b.txt", { start: 1 }).toArray()`:                  "our",
		`fs.cpSync("a.txt", out + "/c"); fs.readFileSync(out + "/c", "utf8")`:       "one",
		`[codeOf(() => fs.statSync("none")), codeOf(() => fs.unlinkSync("a.txt"))]`: "ENOENT stat,EROFS unlink",
		`codeOf(() => fs.readdirSync("a.txt"))`:                                     "ENOTDIR scandir",
	} {
		expect(t, rt, prelude+source, want)
	}
}
