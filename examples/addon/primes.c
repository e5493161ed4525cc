// An addon in C: one function that answers at once, and one that works on the pool. docs/addons.md builds it.
#include <node_api.h>
#include <stdlib.h>

static bool is_prime(uint32_t n) {
  for (uint64_t divisor = 2; divisor * divisor <= n; divisor++) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

// Reads the first argument, or throws and returns false.
static bool read_number(napi_env env, napi_callback_info info, uint32_t* number) {
  size_t count = 1;
  napi_value argument;
  napi_get_cb_info(env, info, &count, &argument, NULL, NULL);
  if (napi_get_value_uint32(env, argument, number) == napi_ok) return true;
  napi_throw_type_error(env, NULL, "Expected a number");
  return false;
}

static napi_value test_prime(napi_env env, napi_callback_info info) {
  uint32_t n;
  napi_value result = NULL;
  if (read_number(env, info, &n)) napi_get_boolean(env, is_prime(n), &result);
  return result;
}

typedef struct {
  uint32_t limit, count;
  napi_deferred deferred;
  napi_async_work work;
} count_job;

// Runs on the pool, so it may not touch JavaScript.
static void count(napi_env env, void* data) {
  count_job* job = data;
  for (uint32_t n = 2; n < job->limit; n++) job->count += is_prime(n);
}

static void finish_count(napi_env env, napi_status status, void* data) {
  count_job* job = data;
  napi_value result;
  napi_create_uint32(env, job->count, &result);
  napi_resolve_deferred(env, job->deferred, result);
  napi_delete_async_work(env, job->work);
  free(job);
}

static napi_value count_primes(napi_env env, napi_callback_info info) {
  uint32_t limit;
  if (!read_number(env, info, &limit)) return NULL;
  count_job* job = calloc(1, sizeof *job);
  job->limit = limit;
  napi_value promise, name;
  napi_create_promise(env, &job->deferred, &promise);
  napi_create_string_utf8(env, "countPrimes", NAPI_AUTO_LENGTH, &name);
  napi_create_async_work(env, NULL, name, count, finish_count, job, &job->work);
  napi_queue_async_work(env, job->work);
  return promise;
}

NAPI_MODULE_INIT() {
  napi_property_descriptor functions[] = {
      {.utf8name = "isPrime", .method = test_prime, .attributes = napi_enumerable},
      {.utf8name = "countPrimes", .method = count_primes, .attributes = napi_enumerable},
  };
  napi_define_properties(env, exports, 2, functions);
  return exports;
}
