package runtime

import (
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nodus-runtime/nodus/loop"
)

// engineTasks runs V8's own tasks, such as finalizers and steps of garbage collection, from the loop.
// They do not keep it alive.
type engineTasks struct {
	runtime *Runtime
	wakeFD  int
	woken   *loop.Poll
	due     *loop.Timer
}

func newEngineTasks(r *Runtime) (*engineTasks, error) {
	fd, err := unix.Eventfd(0, unix.EFD_CLOEXEC|unix.EFD_NONBLOCK)
	return &engineTasks{runtime: r, wakeFD: fd}, os.NewSyscallError("eventfd", err)
}

func (t *engineTasks) watch(l *loop.Loop) (err error) {
	if t.woken, err = l.NewPoll(t.wakeFD); err != nil {
		return err
	}
	if err := t.woken.Start(loop.Readable, func(loop.Events) { t.onWake() }); err != nil {
		return err
	}
	t.woken.Unref()
	t.woken.Hint(func() bool { return t.runtime.Env.Isolate.Woken().Load() != 0 })
	t.due = l.NewTimer()
	t.due.Unref()
	return nil
}

func (t *engineTasks) onWake() {
	t.runtime.Env.Isolate.Woken().Store(0)
	var count [8]byte
	_, _ = unix.Read(t.wakeFD, count[:])
	t.run()
}

func (t *engineTasks) run() {
	if wait := t.runtime.Env.Isolate.Pump(); wait >= 0 {
		t.due.Start(time.Duration(wait+1)*time.Millisecond, 0, t.run)
	}
}

// finish runs the tasks that are due, or waits for one while V8 is compiling WebAssembly.
// It reports whether there is more to do.
func (t *engineTasks) finish() bool {
	env := t.runtime.Env
	t.run()
	t.runtime.flush()
	if env.Loop.Alive() || !env.Isolate.HasBackgroundWork() {
		return env.Loop.Alive()
	}
	release := env.Loop.Hold()
	env.Loop.Run(loop.RunOnce)
	release()
	return true
}

func (t *engineTasks) close() { _ = unix.Close(t.wakeFD) }
