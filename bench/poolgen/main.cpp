// poolgen's side of `make bench`.
#include "bounded.h"
#include "cached.h"
#include "crowded.h"
#include "fifo.h"
#include "mixed.h"
#include "scheduled.h"
#include "single.h"
#include "sleepy.h"
#include "stealing.h"

#include "adapter.hpp"
#include "harness/crowds.hpp"
using namespace bench;

DEFINE_POOL(bounded);
DEFINE_POOL(cached);
DEFINE_POOL(crowded);
DEFINE_POOL(fifo);
DEFINE_POOL(mixed);
DEFINE_POOL(scheduled);
DEFINE_POOL(single);
DEFINE_POOL(sleepy);
DEFINE_POOL(stealing);

static double cached(uint64_t n) {
    Pool<cached_pool, cached_task_tiny> pool;
    double figure = submit_all(pool, n);
    note("peak threads", double(cached_get_stats(pool.handle).peak_workers));
    return figure;
}

static double fork_join(uint64_t size) {
    stealing_pool pool;
    return time_fib(size, [&](int n) { return pool.invoke(stealing_task_fib(n)).result.fib; });
}

static double timers(uint64_t n) {
    scheduled_pool pool;
    std::vector<scheduled_future> futures(n);
    due.resize(n);
    delays.resize(n);
    uint64_t random = 1;
    int64_t start = now();
    for (uint64_t i = 0; i < n; i++) {
        int64_t delay = int64_t(10'000 + next_random(random) % 60'000) * MILLISECOND;
        scheduled_task task = scheduled_task_timed(i + 1);
        check(scheduled_schedule(pool.handle, &futures[i], task, delay) == 0, "schedule");
    }
    for (scheduled_future &future : futures)
        check(scheduled_cancel(&future, false) == 0, "cancel");
    double figure = ns_each(start, n);
    scheduled_stats stats = scheduled_get_stats(pool.handle);
    check(stats.queued == 0 && stats.completed == 0, "timers left or run");
    return figure;
}

template <auto MakeTask> static double lateness(uint64_t n) {
    scheduled_pool pool;
    Checksum sum(n);
    due.resize(n);
    delays.resize(n);
    int64_t first = now() + 20 * MILLISECOND;
    for (uint64_t i = 0; i < n; i++) {
        due[i] = first + int64_t(i) * MILLISECOND;
        scheduled_task task = MakeTask(i + 1);
        check(scheduled_schedule(pool.handle, nullptr, task, due[i] - now()) == 0, "schedule");
    }
    sleep_until(due.back() + MILLISECOND);
    sum.wait();
    return median_delay();
}

int main(int argc, char **argv) {
    using Fifo = Pool<fifo_pool, fifo_task_tiny>;
    return run(argc, argv,
        {
            {"spawn", spawn<Fifo>},
            {"spawn4", spawn_from<Fifo, 4>},
            {"bounded", spawn<Pool<bounded_pool, bounded_task_tiny>>},
            {"serial", serial<Pool<single_pool, single_task_tiny_in_order>>},
            {"roundtrip", roundtrip<Pool<mixed_pool, mixed_task_answer>>},
            {"roundtrip-nospin", roundtrip<Pool<sleepy_pool, sleepy_task_answer>>, 20'000},
            {"cached", cached},
            {"fib", fork_join},
            {"timers", timers, 500'000},
            {"lateness", lateness<scheduled_task_timed>, 1'000},
            {"trickle", trickle<Pool<mixed_pool, mixed_task_tiny>>},
            {"memory", memory<Pool<mixed_pool, mixed_task_tiny_once_released>>},
            {"crowd", crowd<Pool<mixed_pool, mixed_task_working>>},
            {"crowd-bounded", crowd<Pool<crowded_pool, crowded_task_working>>},
        });
}
