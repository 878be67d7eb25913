// poolgen's side of `make bench-extra`: main workloads on pools that ask for more.
#include "configured.h"
#include "metered.h"
#include "timed.h"
#include "traced.h"
extern "C" {
#include "library.h"
}

#include "adapter.hpp"
using namespace bench;

DEFINE_POOL(configured);
DEFINE_POOL(metered);
DEFINE_POOL(timed);
DEFINE_POOL(traced);

static double configured(uint64_t n) {
    configured_options options{};
    options.core_size = WORKERS;
    options.capacity = 1024;
    Pool<configured_pool, configured_task_tiny> pool(options);
    return submit_all(pool, n);
}

static double metered(uint64_t n) {
    Pool<metered_pool, metered_task_tiny> pool;
    double figure = submit_all(pool, n);
    check(metered_await_idle(pool.handle, METERED_FOREVER) == 0, "await_idle");
    check(metered_get_metrics(pool.handle, METERED_TASK_TINY).run.count == n, "recorded runs");
    int64_t start = now();
    for (int i = 0; i < 10'000; i++)
        now();
    note("one reading of the clock, ns", ns_each(start, 10'000));
    return figure;
}

static double with_a_timer_pending(uint64_t n) {
    Pool<timed_pool, timed_task_tiny> pool;
    check(timed_schedule(pool.handle, nullptr, timed_task_tiny(0), TIMED_SECONDS(3600)) == 0,
        "schedule");
    return submit_all(pool, n);
}

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"configurable", configured},
            {"metrics", metered},
            {"timers", with_a_timer_pending},
            {"trace", spawn<Pool<traced_pool, traced_task_tiny>>},
            {"fib", [](uint64_t n) { return time_fib(n, library_fib); }},
        });
}
