// oneTBB: task_arena::enqueue, task_group for fib, parallel_for and parallel_pipeline.
#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <deque>
#include <future>

#include "harness/cholesky.hpp"
#include "harness/compress.hpp"
#include "harness/crowds.hpp"
#include "harness/graph.hpp"
#include "harness/heat.hpp"
#include "harness/loops.hpp"
#include "harness/order.hpp"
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

struct Loops {
    using Range = tbb::blocked_range<size_t>;
    void bump_all(size_t n) {
        tbb::parallel_for(Range(0, n, (n + 1) / 2), [](Range r) { bump(r.begin(), r.end()); });
    }
    void grind_all() {
        tbb::parallel_for(Range(0, ROWS), [](Range r) { grind(r.begin(), r.end()); });
    }
};

struct Sweeps {
    void sweep_all(const Plate &from, Plate &to, Scratch *scratch) {
        auto body = [&](Loops::Range r) {
            int thread = tbb::this_task_arena::current_thread_index();
            sweep(r.begin(), r.end(), from, to, scratch[thread]);
        };
        tbb::parallel_for(Loops::Range(0, LINES), body, tbb::static_partitioner());
    }
};

template <uint64_t Work(uint64_t), class Use> static void pipeline(uint64_t n, Use use) {
    uint64_t sent = 0;
    uint64_t received = 0;
    auto send = [&](tbb::flow_control &flow) {
        if (sent == n)
            flow.stop();
        return sent++;
    };
    auto work = [](uint64_t arg) { return Work(arg); };
    auto take = [&](uint64_t result) { use(received++, result); };
    auto in_order = tbb::filter_mode::serial_in_order;
    tbb::parallel_pipeline(WINDOW,
        tbb::make_filter<void, uint64_t>(in_order, send) &
            tbb::make_filter<uint64_t, uint64_t>(tbb::filter_mode::parallel, work) &
            tbb::make_filter<uint64_t, void>(in_order, take));
    check(received == n, "number of results");
}

static double replies(uint64_t n) {
    int64_t start = now();
    pipeline<reply>(n, check_reply);
    return ns_each(start, n);
}

static double compress_blocks(uint64_t n) {
    return time_compress(n, [](uint64_t blocks, auto write) { pipeline<pack>(blocks, write); });
}

// A node misses a predecessor that fired before their edge was made, so the graph starts once
// whole.
static double graph(uint64_t n) {
    using tbb::flow::continue_msg;
    Wavefront wave(n);
    tbb::flow::graph flow;
    std::deque<tbb::flow::continue_node<continue_msg>> nodes;
    int64_t start = now();
    for (uint64_t i = 0; i < wave.cells.size(); i++) {
        nodes.emplace_back(flow, [&wave, i](const continue_msg &) { wave.set(i); });
        if (wave.has_upper(i))
            tbb::flow::make_edge(nodes[i - wave.side], nodes[i]);
        if (wave.has_left(i))
            tbb::flow::make_edge(nodes[i - 1], nodes[i]);
    }
    nodes[0].try_put(continue_msg());
    flow.wait_for_all();
    return wave.figure(start);
}

static double cholesky(uint64_t n) {
    using tbb::flow::continue_msg;
    using Node = tbb::flow::continue_node<continue_msg>;
    tbb::flow::graph flow;
    std::deque<Node> nodes;
    return time_cholesky(n, [&](const std::vector<Step> &steps) {
        std::vector<Node *> last(tiles.size()); // each tile's latest step
        for (Step step : steps) {
            nodes.emplace_back(flow, [step](const continue_msg &) { take_step(step); });
            for (size_t tile : {step.target(), step.left(), step.right()})
                if (last[tile])
                    tbb::flow::make_edge(*last[tile], nodes.back());
            last[step.target()] = &nodes.back();
        }
        nodes[0].try_put(continue_msg());
        flow.wait_for_all();
    });
}

// The caller is one of the two threads that compute.
template <double Once(uint64_t)> static double with_caller(uint64_t n) {
    return tbb::task_arena(WORKERS).execute([n] { return Once(n); });
}

int main(int argc, char **argv) {
    // The limit counts the main thread; by default two cores get one worker.
    tbb::global_control limit(tbb::global_control::max_allowed_parallelism, WORKERS + 1);
    return run(argc, argv,
        {
            {"spawn", spawn<Pool<add>>},
            {"spawn4", spawn_from<Pool<add>, 4>},
            {"roundtrip", roundtrip<Pool<add>>},
            {"fib", fork_join, 32}, // 36 would take ten seconds
            {"trickle", trickle<Pool<add>>},
            {"memory", memory<Pool<add_once_released>>},
            {"crowd", crowd<Pool<work_and_add>>},
            {"stream", with_caller<replies>},
            {"graph", with_caller<graph>},
            {"loop", with_caller<loop<Loops>>},
            {"skewed", with_caller<skewed<Loops>>},
            {"loop-trickle", with_caller<loop_trickle<Loops>>},
            {"loop-grain", with_caller<loop_grain<Loops>>},
            {"compress", with_caller<compress_blocks>},
            {"cholesky", with_caller<cholesky>},
            {"heat", with_caller<heat<Sweeps>>},
            {"grain", grain<Pool<churn_and_add>>},
        });
}
