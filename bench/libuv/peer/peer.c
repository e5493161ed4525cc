// The workloads of ../workloads.go on libuv. usage: peer WORKLOAD COUNT
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static uv_loop_t* loop;
static long count, calls;

static void check(long status) {
  if (status >= 0) return;
  fprintf(stderr, "peer: %s\n", uv_strerror((int)status));
  exit(1);
}

static void on_idle(uv_idle_t* idle) {
  if (++calls == count) uv_idle_stop(idle);
}

static void idle_turns(void) {
  uv_idle_t idle;
  check(uv_idle_init(loop, &idle));
  check(uv_idle_start(&idle, on_idle));
  uv_run(loop, UV_RUN_DEFAULT);
}

static void on_timer(uv_timer_t* timer) {
  (void)timer;
  calls++;
}

static void many_timers(void) {
  uv_timer_t* timers = malloc((size_t)count * sizeof *timers);
  for (long i = 0; i < count; i++) {
    check(uv_timer_init(loop, &timers[i]));
    check(uv_timer_start(&timers[i], on_timer, (uint64_t)(i * 7919 % 50), 0));
  }
  uv_run(loop, UV_RUN_DEFAULT);
  for (long i = 0; i < count; i++) uv_close((uv_handle_t*)&timers[i], NULL);
  uv_run(loop, UV_RUN_DEFAULT);
  free(timers);
}

static uv_async_t here, there;

static void on_here(uv_async_t* async) {
  if (++calls == count) {
    uv_close((uv_handle_t*)async, NULL);
  } else {
    uv_async_send(&there);
  }
}

static void on_there(uv_async_t* async) {
  (void)async;
  uv_async_send(&here);
}

static void run_other(void* other) { uv_run(other, UV_RUN_DEFAULT); }

static void async_wake_ups(void) {
  static uv_loop_t other;
  uv_thread_t thread;
  check(uv_loop_init(&other));
  check(uv_async_init(loop, &here, on_here));
  check(uv_async_init(&other, &there, on_there));
  check(uv_thread_create(&thread, run_other, &other));
  uv_async_send(&there);
  uv_run(loop, UV_RUN_DEFAULT);
}

static uv_tcp_t listener, server, client;

static void lend_buffer(uv_handle_t* handle, size_t suggested, uv_buf_t* buffer) {
  static char memory[65536];
  (void)handle, (void)suggested;
  *buffer = uv_buf_init(memory, sizeof memory);
}

static void on_read(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
  check(size);
  if (size == 0) return;
  uv_buf_t reply = uv_buf_init(buffer->base, (unsigned)size);
  if (stream == (uv_stream_t*)&client && ++calls == count) {
    uv_stop(loop);
  } else {
    check(uv_try_write(stream, &reply, 1));
  }
}

static void start_bouncing(uv_tcp_t* socket) {
  check(uv_tcp_nodelay(socket, 1));
  check(uv_read_start((uv_stream_t*)socket, lend_buffer, on_read));
}

static void on_connection(uv_stream_t* from, int status) {
  check(status);
  check(uv_tcp_init(loop, &server));
  check(uv_accept(from, (uv_stream_t*)&server));
  start_bouncing(&server);
}

static void on_connected(uv_connect_t* request, int status) {
  uv_buf_t first = uv_buf_init("x", 1);
  check(status);
  start_bouncing(&client);
  check(uv_try_write(request->handle, &first, 1));
}

static void ping_pong(void) {
  struct sockaddr_in address;
  int size = sizeof address;
  uv_connect_t request;
  check(uv_ip4_addr("127.0.0.1", 0, &address));
  check(uv_tcp_init(loop, &listener));
  check(uv_tcp_bind(&listener, (struct sockaddr*)&address, 0));
  check(uv_listen((uv_stream_t*)&listener, 1, on_connection));
  check(uv_tcp_getsockname(&listener, (struct sockaddr*)&address, &size));
  check(uv_tcp_init(loop, &client));
  check(uv_tcp_connect(&request, &client, (struct sockaddr*)&address, on_connected));
  uv_run(loop, UV_RUN_DEFAULT);
}

int main(int argc, char** argv) {
  if (argc != 3) check(UV_EINVAL);
  loop = uv_default_loop();
  count = atol(argv[2]);
  if (strcmp(argv[1], "idle") == 0) idle_turns();
  if (strcmp(argv[1], "timers") == 0) many_timers();
  if (strcmp(argv[1], "async") == 0) async_wake_ups();
  if (strcmp(argv[1], "ping-pong") == 0) ping_pong();
  printf("%ld\n", calls);
  return 0;
}
