// oneTBB: task_arena::enqueue, and task_group for fib.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <future>

#include "harness/crowds.hpp"
using namespace bench;

template <Task F> struct Pool {
    tbb::task_arena arena;
    // No slot is reserved for outside threads: every slot is a worker's.
    explicit Pool(int workers) : arena(workers, 0) {
        arena.initialize();
    }
    void submit(uint64_t arg) {
        arena.enqueue([arg] { F(arg); });
    }
    // Not arena.execute(), which may run the body on the calling thread.
    template <class Body> uint64_t await(Body body) {
        std::promise<uint64_t> promise;
        auto result = promise.get_future();
        struct Job {
            Body body;
            mutable std::promise<uint64_t> promise;
            void operator()() const {
                promise.set_value(body());
            }
        };
        arena.enqueue(Job{body, std::move(promise)});
        return result.get();
    }
    uint64_t call(uint64_t arg) {
        return await([arg] { return reply(arg); });
    }
};

static uint64_t fib_task(int n) {
    if (n < 2)
        return n;
    uint64_t a;
    tbb::task_group group;
    group.run([&a, n] { a = fib_task(n - 1); });
    uint64_t b = fib_task(n - 2);
    group.wait();
    return a + b;
}

static double fork_join(uint64_t size) {
    Pool<add> pool(WORKERS);
    return time_fib(size, [&](int n) { return pool.await([n] { return fib_task(n); }); });
}

int main(int argc, char **argv) {
    // The limit counts the main thread; by default two cores get one worker.
    tbb::global_control limit(tbb::global_control::max_allowed_parallelism, WORKERS + 1);
    return run(argc, argv,
        {
            {"spawn", spawn<Pool<add>>},
            {"spawn4", spawn_from<Pool<add>, 4>},
            {"roundtrip", roundtrip<Pool<add>>},
            {"fib", fork_join},
            {"trickle", trickle<Pool<add>>},
            {"memory", memory<Pool<add_once_released>>},
            {"crowd", crowd<Pool<work_and_add>>},
            {"grain", grain<Pool<churn_and_add>>},
        });
}
