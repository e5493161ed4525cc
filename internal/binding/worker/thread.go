package worker

import (
	"strings"
	"sync"
	"time"

	"github.com/nodus-runtime/nodus/internal/host"
	"github.com/nodus-runtime/nodus/internal/op"
	"github.com/nodus-runtime/nodus/internal/options"
	"github.com/nodus-runtime/nodus/internal/v8"
	"github.com/nodus-runtime/nodus/loop"
)

const terminatedStatus = 1

// thread is a worker as its parent holds it.
type thread struct {
	op.Resource
	env     *op.Env
	id      int
	host    *host.Host
	options *options.Options
	limits  v8.Limits
	inbox   *mailbox

	// These are set by start.
	name   string
	family *family
	onExit op.Callback
	alive  *loop.Async // stands for the worker in its parent's loop
	done   chan struct{}

	mu      sync.Mutex
	stopped bool
	running op.Worker
	loop    *loop.Loop
	tid     int
}

type threadOptions struct {
	// Environment is nil to copy the parent's, and ExecArgv to have the parent's flags.
	Environment      *[]string
	ShareEnvironment bool
	ExecArgv         *[]string
	Limits           v8.Limits
	TrackFDs         bool `js:"trackFDs"`
}

type newborn struct {
	Thread, Control op.ID
	ThreadID        int `js:"threadId"`
}

// create returns a worker that waits for start, and the parent's end of its control channel.
//
//op:sync
func create(env *op.Env, given threadOptions) (*newborn, error) {
	if err := env.Host.Allow(host.Worker, ""); err != nil {
		return nil, err
	}
	variables := env.Host.Env
	if given.Environment != nil {
		variables = host.NewEnvironment(*given.Environment)
	} else if !given.ShareEnvironment {
		variables = host.NewEnvironment(variables.All())
	}
	flags, err := flagsFor(env.Options, given, variables)
	if err != nil {
		return nil, op.Errorf("ERR_WORKER_INVALID_EXEC_ARGV", "Initiated Worker with %v", err)
	}
	ours, theirs := newPair()
	t := &thread{
		env: env, host: env.Host.ForWorker(variables, given.TrackFDs), options: flags, limits: given.Limits,
		id: membership.Of(env).newThread(theirs), inbox: theirs,
	}
	return &newborn{env.Register(t), attach(env, ours), t.id}, nil
}

func flagsFor(parent *options.Options, given threadOptions, variables host.Environment) (*options.Options, error) {
	if given.ExecArgv == nil && given.Environment == nil {
		return &options.Options{Flags: parent.Flags, ExecArgv: parent.ExecArgv, Args: []string{}}, nil
	}
	if given.ExecArgv == nil {
		return options.ParseForWorker(parent.ExecArgv, true, variables.Lookup)
	}
	return options.ParseForWorker(*given.ExecArgv, false, variables.Lookup)
}

// start runs the worker. onExit gets its status, whether it ran out of heap, and why it could not start.
//
//op:sync
func (t *thread) start(name string, onExit op.Callback) {
	if t.done != nil {
		onExit.Release()
		return
	}
	t.alive, t.done = t.env.Loop.NewAsync(func() {}), make(chan struct{})
	t.name, t.onExit, t.family = strings.TrimSpace(name), onExit, membership.Of(t.env).family
	harbours.Of(t.env).launch(t)
}

// live runs the worker in a berth's runtime, unless making that failed, and reports its end.
func (t *thread) live(env *op.Env, worker op.Worker, err error) {
	code, exhausted, failure := terminatedStatus, false, ""
	if err == nil {
		if err = worker.Equip(t.host, t.options); err == nil {
			code, exhausted = t.run(env, worker), env.Isolate.HeapExhausted()
		}
		worker.Close()
	}
	if err != nil {
		failure = err.Error()
	}
	t.family.endThread(t.id)
	t.inbox.close()
	close(t.done)
	t.env.Loop.Post(func() {
		harbours.Of(t.env).anyEnded = true
		t.alive.Close(nil)
		t.onExit.Finish(code, exhausted, failure)
	})
}

func (t *thread) run(env *op.Env, worker op.Worker) int {
	nameThread(t.name)
	membership.Of(env).family = t.family
	t.mu.Lock()
	t.running, t.loop, t.tid = worker, env.Loop, threadID()
	if t.stopped {
		worker.Stop(terminatedStatus)
	}
	t.mu.Unlock()
	return worker.Run("startWorker", attach(env, t.inbox))
}

// stop ends the worker wherever it is.
//
//op:sync
func (t *thread) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped = true
	if t.running != nil {
		t.running.Stop(terminatedStatus)
	}
}

// Dispose stops the worker and waits for it.
func (t *thread) Dispose() {
	if t.done == nil {
		membership.Of(t.env).endThread(t.id)
		t.inbox.close()
		return
	}
	t.stop()
	<-t.done
}

//op:sync
func (t *thread) setRef(referenced bool) {
	if referenced {
		t.alive.Ref()
	} else {
		t.alive.Unref()
	}
}

// loopTimes returns the age of the worker's loop and the time that it has slept, in milliseconds.
//
//op:sync
func (t *thread) loopTimes() []float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.loop == nil {
		return []float64{0, 0}
	}
	asleep := t.loop.TimeAsleep()
	return []float64{float64(t.loop.Age()) / float64(time.Millisecond), float64(asleep) / float64(time.Millisecond)}
}

// cpuTimes returns the worker's user and system time in microseconds.
//
//op:sync
func (t *thread) cpuTimes() ([]float64, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running == nil {
		return []float64{0, 0}, nil
	}
	user, system, err := threadTimes(t.tid)
	return []float64{float64(user.Microseconds()), float64(system.Microseconds())}, err
}
