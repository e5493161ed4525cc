// Package loop is an event loop with libuv's phases and rules, in pure Go, for Linux.
// It knows nothing of JavaScript and needs no cgo.
//
// A program makes a [Loop], starts some handles and calls [Loop.Run], which calls their callbacks one at
// a time until nothing keeps the loop alive. The examples count idle turns and echo over TCP.
//
// # Turns
//
// Each turn has these phases. [RunDefault] also runs the due timers once before the first turn.
//
//	pending   callbacks put off with Defer, such as those of writes that went at once
//	idle      every idle Watcher; an active one keeps the loop from sleeping
//	prepare   every prepare Watcher
//	poll      sleep until the next timer, then I/O, posted functions and Async handles
//	check     every check Watcher
//	close     close callbacks, the newest first
//	timers    those that are due, by deadline and then in the order they were started
//
// # Handles and requests
//
// A handle lives until [Handle.Close]: a [Timer], [Watcher], [Async], [Signal], [Poll], [Stream] (TCP,
// Unix sockets, pipes and terminals) or [UDP]. It keeps the loop alive while it is both active and
// referenced, and from Close until its close callback.
//
// A request ends with one call of its callback: a write, connect or shutdown, or [Loop.Work]. It keeps the
// loop alive until then. Data given to a read callback is valid only during the call.
//
// # Goroutines
//
// A Loop and its handles belong to the goroutine that calls Run. Others may call only [Loop.Post] and
// [Async.Send]. A callback that blocks holds up the whole loop, so give such work to [Loop.Work].
package loop
