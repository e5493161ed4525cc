// The event loop under libuv's names. docs/event-loop.md explains it.
// A function that returns a status gives 0, or a negative number such as UV_EINVAL.
declare module 'nodus:uv' {
  type Status = number;
  type Flag = 0 | 1;
  type Callback<Handle> = (handle: Handle) => void;

  const UV_RUN_DEFAULT: 0, UV_RUN_ONCE: 1, UV_RUN_NOWAIT: 2;
  const UV_READABLE: 1, UV_WRITABLE: 2, UV_DISCONNECT: 4, UV_PRIORITIZED: 8;
  /** The statuses that these functions return. Every other error of libuv is there too, by the same kind of name. */
  const UV_EBADF: Status, UV_EBUSY: Status, UV_EEXIST: Status, UV_EINVAL: Status, UV_EMFILE: Status, UV_EPERM: Status;
  function uv_err_name(status: Status): string;
  function uv_strerror(status: Status): string;

  class uv_loop_t {
    data: any;
  }
  /** The loop that runs the program's own timers and I/O. */
  function uv_default_loop(): uv_loop_t;
  function uv_loop_init(loop: uv_loop_t): Status;
  /** Returns UV_EBUSY until each handle has finished closing. */
  function uv_loop_close(loop: uv_loop_t): Status;
  function uv_loop_alive(loop: uv_loop_t): Flag;
  /** Returns whether the loop is still alive. */
  function uv_run(loop: uv_loop_t, mode?: 0 | 1 | 2): Flag;
  function uv_stop(loop: uv_loop_t): void;
  /** The loop's cached clock, in milliseconds. */
  function uv_now(loop: uv_loop_t): number;
  function uv_update_time(loop: uv_loop_t): void;
  /** The milliseconds that poll would wait now, or -1 for no limit. */
  function uv_backend_timeout(loop: uv_loop_t): number;
  /** Visits the handles that were made through this module. */
  function uv_walk<T = undefined>(loop: uv_loop_t, visit: (handle: uv_handle_t, argument: T) => void, argument?: T): void;

  abstract class uv_handle_t<Type extends string = string> {
    data: any;
    readonly type: Type;
    readonly loop: uv_loop_t | undefined;
  }
  function uv_ref(handle: uv_handle_t): void;
  function uv_unref(handle: uv_handle_t): void;
  function uv_has_ref(handle: uv_handle_t): Flag;
  function uv_is_active(handle: uv_handle_t): Flag;
  function uv_is_closing(handle: uv_handle_t): Flag;
  function uv_close<Handle extends uv_handle_t>(handle: Handle, callback?: Callback<Handle> | null): void;

  class uv_timer_t extends uv_handle_t<'timer'> {}
  function uv_timer_init(loop: uv_loop_t, handle: uv_timer_t): Status;
  function uv_timer_start(handle: uv_timer_t, callback: Callback<uv_timer_t>, timeout: number, repeat?: number): Status;
  function uv_timer_stop(handle: uv_timer_t): Status;
  function uv_timer_again(handle: uv_timer_t): Status;
  function uv_timer_set_repeat(handle: uv_timer_t, repeat: number): void;
  function uv_timer_get_repeat(handle: uv_timer_t): number;
  function uv_timer_get_due_in(handle: uv_timer_t): number;

  class uv_idle_t extends uv_handle_t<'idle'> {}
  function uv_idle_init(loop: uv_loop_t, handle: uv_idle_t): Status;
  function uv_idle_start(handle: uv_idle_t, callback: Callback<uv_idle_t>): Status;
  function uv_idle_stop(handle: uv_idle_t): Status;

  class uv_prepare_t extends uv_handle_t<'prepare'> {}
  function uv_prepare_init(loop: uv_loop_t, handle: uv_prepare_t): Status;
  function uv_prepare_start(handle: uv_prepare_t, callback: Callback<uv_prepare_t>): Status;
  function uv_prepare_stop(handle: uv_prepare_t): Status;

  class uv_check_t extends uv_handle_t<'check'> {}
  function uv_check_init(loop: uv_loop_t, handle: uv_check_t): Status;
  function uv_check_start(handle: uv_check_t, callback: Callback<uv_check_t>): Status;
  function uv_check_stop(handle: uv_check_t): Status;

  class uv_async_t extends uv_handle_t<'async'> {}
  function uv_async_init(loop: uv_loop_t, handle: uv_async_t, callback?: Callback<uv_async_t> | null): Status;
  function uv_async_send(handle: uv_async_t): Status;

  class uv_poll_t extends uv_handle_t<'poll'> {}
  function uv_poll_init(loop: uv_loop_t, handle: uv_poll_t, fd: number): Status;
  function uv_poll_start(
    handle: uv_poll_t,
    events: number,
    callback: (handle: uv_poll_t, status: Status, events: number) => void,
  ): Status;
  function uv_poll_stop(handle: uv_poll_t): Status;

  class uv_signal_t extends uv_handle_t<'signal'> {}
  type SignalCallback = (handle: uv_signal_t, signum: number) => void;
  function uv_signal_init(loop: uv_loop_t, handle: uv_signal_t): Status;
  function uv_signal_start(handle: uv_signal_t, callback: SignalCallback, signum: number): Status;
  function uv_signal_start_oneshot(handle: uv_signal_t, callback: SignalCallback, signum: number): Status;
  function uv_signal_stop(handle: uv_signal_t): Status;
}

declare module 'uv' {
  export * from 'nodus:uv';
}
