// The plain pool, with the glue that each workload needs around it.
#include "plain.hpp"

#include "harness/blocks.h"
#include "harness/cholesky.hpp"
#include "harness/compress.hpp"
#include "harness/crowds.hpp"
#include "harness/heat.hpp"
#include "harness/loops.hpp"
#include "harness/order.hpp"
using namespace bench;

constexpr size_t BOUNDED = 1024;

template <Task F, size_t Capacity = 0> struct Pool : PlainPool {
    explicit Pool(unsigned workers) : PlainPool(workers, Capacity) {
    }
    void submit(uint64_t arg) {
        execute(F, arg);
    }
};

// One result, handed from a worker to the thread that waits for it.
class Reply {
    std::mutex mutex;
    std::condition_variable changed;
    bool ready = false;
    uint64_t value = 0;

  public:
    void put(uint64_t result) {
        std::unique_lock lock(mutex);
        value = result;
        ready = true;
        lock.unlock();
        changed.notify_one();
    }
    uint64_t take() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return ready; });
        ready = false;
        return value;
    }
};

static Reply answer;

struct CallPool : PlainPool {
    using PlainPool::PlainPool;
    uint64_t call(uint64_t arg) {
        execute([](uint64_t question) { answer.put(reply(question)); }, arg);
        return answer.take();
    }
};

// It has no call for a batch.
struct BatchPool : Pool<add> {
    using Pool::Pool;
    uint64_t count = 0;
    void prepare(uint64_t n) {
        count = n;
    }
    void submit_prepared() {
        for (uint64_t i = 1; i <= count; i++)
            submit(i);
    }
};

// A large argument is copied to the heap, and the task frees it.
template <class Block> struct BlockPool : PlainPool {
    Block block{};
    explicit BlockPool(unsigned workers) : PlainPool(workers, BOUNDED) {
    }
    static void read(uint64_t address) {
        auto *copy = reinterpret_cast<Block *>(address); // NOLINT(performance-no-int-to-ptr)
        add(copy->words[0] + copy->words[std::size(copy->words) - 1]);
        delete copy;
    }
    void submit(uint64_t arg) {
        block.words[0] = arg;
        execute(read, reinterpret_cast<uintptr_t>(new Block(block)));
    }
};

static Reply window[WINDOW];

template <uint64_t Work(uint64_t)> struct Stream : PlainPool {
    using PlainPool::PlainPool;
    void post(uint64_t arg) {
        execute([](uint64_t sent) { window[sent % WINDOW].put(Work(sent)); }, arg);
    }
    uint64_t take(uint64_t arg) {
        return window[arg % WINDOW].take();
    }
};

// It can only wait for all its tasks.
static double group(uint64_t n) {
    Pool<add> pool(WORKERS);
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t i = 1; i <= n; i++)
        pool.submit(i);
    pool.await_idle();
    double figure = ns_each(start, n);
    sum.check_now();
    return figure;
}

struct Loops {
    PlainPool pool{WORKERS};
    static inline std::atomic<size_t> next_row;

    static void grind_some(uint64_t) {
        for (size_t row; (row = next_row.fetch_add(ROW_TILE)) < ROWS;)
            grind(row, row + ROW_TILE);
    }
    void bump_all(size_t n) {
        pool.execute([](uint64_t end) { bump(end / 2, end); }, n);
        bump(0, n / 2);
        pool.await_idle();
    }
    void grind_all() {
        next_row = 0;
        pool.execute(grind_some, 0);
        grind_some(0);
        pool.await_idle();
    }
};

// It knows no dependencies, so it waits until it is idle whenever the kind of step changes.
static double cholesky(uint64_t n) {
    static const Step *all;
    PlainPool pool(WORKERS);
    return time_cholesky(n, [&](const std::vector<Step> &steps) {
        all = steps.data();
        for (size_t index = 0; index < steps.size(); index++) {
            Step step = steps[index];
            if (step.i == step.j && step.j <= step.k + 1)
                pool.await_idle();
            if (step.i == step.k)
                take_step(step);
            else
                pool.execute([](uint64_t which) { take_step(all[which]); }, index);
        }
    });
}

struct Sweeps {
    PlainPool pool{WORKERS};
    static inline const Plate *from;
    static inline Plate *to;
    static inline Scratch *scratch;

    static void sweep_half(uint64_t half) {
        sweep(half * LINES / 2, (half + 1) * LINES / 2, *from, *to, scratch[half]);
    }
    void sweep_all(const Plate &source, Plate &target, Scratch *areas) {
        from = &source;
        to = &target;
        scratch = areas;
        pool.execute(sweep_half, 1);
        sweep_half(0);
        pool.await_idle();
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"spawn", spawn<Pool<add>>},
            {"spawn4", spawn_from<Pool<add>, 4>},
            {"serial", serial<Pool<add_in_order>>},
            {"bounded", spawn<Pool<add, BOUNDED>>},
            {"roundtrip", roundtrip<CallPool>},
            {"trickle", trickle<Pool<add>>},
            {"memory", memory<Pool<add_once_released>>},
            {"crowd", crowd<Pool<work_and_add>>},
            {"crowd-bounded", crowd<Pool<work_and_add, BOUNDED>>},
            {"stream", stream<Stream<reply>>},
            {"group", group},
            {"loop", loop<Loops>},
            {"skewed", skewed<Loops>},
            {"loop-trickle", loop_trickle<Loops>},
            {"loop-grain", loop_grain<Loops>},
            {"compress", compress_stream<Stream<pack>>},
            {"cholesky", cholesky},
            {"heat", heat<Sweeps>},
            {"grain", grain<Pool<churn_and_add>>},
            {"producers8", spawn_from<Pool<add>, 8>},
            {"producers32", spawn_from<Pool<add>, 32>},
            {"producers128", spawn_from<Pool<add>, 128>},
            {"fast-and-slow", fast_and_slow<Pool<add>>},
            {"batch-alone", long_batch<BatchPool, 0>},
            {"batch-beside", long_batch<BatchPool, MANY>},
            {"polled", polled<Pool<add>>},
            {"burst", burst<Pool<meet_and_add>>},
            {"wide", spawn_wide<Pool<add>>, 1'000},
            {"arguments400", spawn<BlockPool<bytes400>>},
            {"arguments4k", spawn<BlockPool<bytes4k>>},
        });
}
