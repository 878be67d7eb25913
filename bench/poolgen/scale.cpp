// poolgen's side of `make bench-extra`: many threads, and costs that must not grow with size.
#include "arguments400.h"
#include "arguments4k.h"
#include "roomy.h"
#include "scheduled.h"
#include "sleepers.h"
#include "thieves.h"
#include "wide.h"

#include "adapter.hpp"
#include "harness/crowds.hpp"
using namespace bench;

DEFINE_POOL(arguments400);
DEFINE_POOL(arguments4k);
DEFINE_POOL(roomy);
DEFINE_POOL(scheduled);
DEFINE_POOL(sleepers);
DEFINE_POOL(thieves);
DEFINE_POOL(wide);

constexpr int64_t HOUR = 3'600 * SECOND;
constexpr uint64_t SAMPLES = 100;

// The caller's CPU time for each of call(0) to call(count - 1).
template <class Call> static double cpu_each(uint64_t count, Call call) {
    int64_t start = now(CLOCK_THREAD_CPUTIME_ID);
    for (uint64_t i = 0; i < count; i++)
        call(i);
    return ns_each(start, count, CLOCK_THREAD_CPUTIME_ID);
}

struct BatchPool : Pool<wide_pool, wide_task_tiny> {
    using Pool::Pool;
    std::vector<wide_task> tasks;
    void prepare(uint64_t n) {
        for (uint64_t i = 1; i <= n; i++)
            tasks.push_back(wide_task_tiny(i));
    }
    void submit_prepared() {
        check(wide_execute_all(handle, tasks.data(), tasks.size(), nullptr) == 0, "execute_all");
    }
};

template <class Owner, class Block, auto MakeTask> struct BlockPool : Owner {
    using Owner::Owner;
    Block block{};
    void submit(uint64_t arg) {
        block.words[0] = arg;
        this->execute(MakeTask(block));
    }
};

static std::atomic<uint64_t> asleep;

void doze() {
    asleep++;
    check(sleepers_sleep(HOUR) == ECANCELED, "sleep");
}

// A cached pool with n workers, each asleep inside a task.
struct Dormitory : sleepers_pool {
    std::vector<sleepers_future> futures;
    explicit Dormitory(uint64_t n) : futures(n) {
        asleep = 0;
        for (sleepers_future &future : futures)
            check(sleepers_submit(handle, &future, sleepers_task_doze()) == 0, "submit");
        poll_until([n] { return asleep == n; }, "sleepers did not start");
        sleep_for(10 * MILLISECOND);
    }
    ~Dormitory() {
        sleepers_shutdown_now(handle, nullptr, 0);
        check(sleepers_await_termination(handle, SLEEPERS_FOREVER) == 0, "await_termination");
    }
};

static double interrupt(uint64_t sleepers) {
    Dormitory pool(sleepers);
    uint64_t count = std::min(sleepers, SAMPLES);
    return cpu_each(count, [&](uint64_t i) {
        check(sleepers_cancel(&pool.futures[i * sleepers / count], true) == EBUSY, "cancel");
    });
}

static double seat(uint64_t workers) {
    Dormitory pool(workers);
    return cpu_each(SAMPLES, [&](uint64_t) { pool.execute(sleepers_task_doze()); });
}

// They time out in the order in which they came, each with most of the others still waiting.
static double timed_out_get(uint64_t waiters) {
    scheduled_pool pool;
    scheduled_future future;
    check(scheduled_schedule(pool.handle, &future, scheduled_task_timed(1), HOUR) == 0, "schedule");
    std::vector<double> took(waiters);
    Threads threads(waiters, [&](size_t i) {
        took[i] = cpu_each(1, [&](uint64_t) {
            check(scheduled_get(&future, 100 * MILLISECOND) == ETIMEDOUT, "get");
        });
    });
    threads.go();
    threads.join();
    check(scheduled_cancel(&future, false) == 0, "cancel");
    return quantile(took, 0.5);
}

static double first_timer(uint64_t n) {
    scheduled_pool pool;
    due.resize(n);
    delays.assign(n, 0);
    std::vector<scheduled_future> futures(n);
    uint64_t random = 1;
    int64_t first = now() + 20 * MILLISECOND + int64_t(n) * 400; // time enough to schedule them
    for (uint64_t i = 0; i < n; i++) {
        due[i] = first + (i == n / 2 ? 0 : int64_t(next_random(random) % 50'000) * MICROSECOND);
        scheduled_task task = scheduled_task_timed(i + 1);
        check(scheduled_schedule(pool.handle, &futures[i], task, due[i] - now()) == 0, "schedule");
    }
    check(scheduled_get(&futures[n / 2], SCHEDULED_FOREVER) == 0, "get");
    scheduled_shutdown_now(pool.handle, nullptr, 0);
    check(scheduled_await_termination(pool.handle, SCHEDULED_FOREVER) == 0, "await_termination");
    check(delays[n / 2] >= 0, "a task started early");
    return delays[n / 2] / MICROSECOND;
}

static double short_queue(uint64_t n) {
    resident_bytes(); // pages in the stream library
    double before = resident_bytes();
    Pool<roomy_pool, roomy_task_tiny> pool;
    Checksum sum(n);
    for (uint64_t i = 1; i <= n; i++) {
        pool.submit(i);
        if (i % 1'000 == 0)
            check(roomy_await_idle(pool.handle, ROOMY_FOREVER) == 0, "await_idle");
    }
    sum.wait();
    return (resident_bytes() - before) / 1024;
}

void leaf() {
    spin_until(now() + 200);
}

uint64_t pairs(uint64_t count) {
    uint64_t joined = 0;
    for (uint64_t i = 0; i < count; i++) {
        thieves_future half;
        thieves_fork(&half, thieves_task_leaf());
        leaf();
        joined += thieves_join(&half) == 0;
    }
    return joined;
}

static double fork_pairs(uint64_t workers) {
    constexpr uint64_t PAIRS = 30'000;
    thieves_pool pool(static_cast<unsigned>(workers));
    int64_t cpu = now(CLOCK_PROCESS_CPUTIME_ID);
    check(pool.invoke(thieves_task_pairs(PAIRS)).result.pairs == PAIRS, "joins");
    return ns_each(cpu, PAIRS, CLOCK_PROCESS_CPUTIME_ID);
}

int main(int argc, char **argv) {
    using Wide = Pool<wide_pool, wide_task_tiny>;
    return run(argc, argv,
        {
            {"short-queue", short_queue, 2'000'000, COLD},
            {"fast-and-slow", fast_and_slow<Wide>},
            {"batch-alone", long_batch<BatchPool, 0>},
            {"batch-beside", long_batch<BatchPool, MANY>},
            {"polled", polled<Wide>},
            {"burst", burst<Pool<wide_pool, wide_task_meet>>},
            {"wide", spawn_wide<Wide>, 1'000},
            {"wide-stealing", spawn_wide<Pool<thieves_pool, thieves_task_tiny>>, 1'000},
            {"interrupt", interrupt, 2'000},
            {"seat", seat, 10'000},
            {"timed-out-get", timed_out_get, 2'000},
            {"first-timer", first_timer, 500'000},
            {"fork-pairs", fork_pairs, 10},
            {"arguments400",
                spawn<BlockPool<arguments400_pool, bytes400, arguments400_task_read400>>},
            {"arguments4k", spawn<BlockPool<arguments4k_pool, bytes4k, arguments4k_task_read4k>>},
        });
}
