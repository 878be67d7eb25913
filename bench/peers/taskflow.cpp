// Taskflow 4: task groups for fib, graphs, and for_each_by_index.
#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/taskflow.hpp>

#include "harness/cholesky.hpp"
#include "harness/graph.hpp"
#include "harness/heat.hpp"
#include "harness/loops.hpp"
using namespace bench;

static tf::Executor *executor;

template <double Once(uint64_t)> static double from_outside(uint64_t n) {
    tf::Executor fresh(WORKERS);
    executor = &fresh;
    double figure = Once(n);
    executor = nullptr;
    return figure;
}

template <double Once(uint64_t)> static double as_task(uint64_t n) {
    return executor->async([n] { return Once(n); }).get();
}

// Only a worker can fork, or take part in a loop that it starts.
template <double Once(uint64_t)> constexpr auto on_worker = from_outside<as_task<Once>>;

static uint64_t fib_task(int n) {
    if (n < 2)
        return n;
    uint64_t a = 0;
    tf::TaskGroup group = executor->task_group();
    group.silent_async([&a, n] { a = fib_task(n - 1); });
    uint64_t b = fib_task(n - 2);
    group.corun();
    return a + b;
}

static double fork_join(uint64_t n) {
    return time_fib(n, fib_task);
}

// Taskflow has two kinds of graph, and each workload has the faster. This one runs as it is built.
static double graph(uint64_t n) {
    Wavefront wave(n);
    int64_t start = now();
    std::vector<tf::AsyncTask> nodes(wave.cells.size());
    for (uint64_t i = 0; i < wave.cells.size(); i++) {
        auto after = [&](auto &...others) {
            return executor->silent_dependent_async([&wave, i] { wave.set(i); }, others...);
        };
        if (wave.has_upper(i))
            nodes[i] = wave.has_left(i) ? after(nodes[i - wave.side], nodes[i - 1])
                                        : after(nodes[i - wave.side]);
        else
            nodes[i] = wave.has_left(i) ? after(nodes[i - 1]) : after();
    }
    executor->wait_for_all();
    return wave.figure(start);
}

// This one starts once it is built.
static double cholesky(uint64_t n) {
    tf::Taskflow flow;
    return time_cholesky(n, [&](const std::vector<Step> &steps) {
        std::vector<tf::Task> last(tiles.size()); // each tile's latest step
        for (Step step : steps) {
            tf::Task node = flow.emplace([step] { take_step(step); });
            for (size_t tile : {step.target(), step.left(), step.right()})
                if (!last[tile].empty())
                    node.succeed(last[tile]);
            last[step.target()] = node;
        }
        executor->run(flow).wait();
    });
}

using Range = tf::IndexRange<size_t>;

// Each loop is a graph of one node, which is built once and run many times.
struct Loops {
    Range width{0, 0, 1};
    tf::Taskflow bumps, grinds;
    Loops() {
        bumps.for_each_by_index(
            std::ref(width), [](Range r) { bump(r.begin(), r.end()); }, tf::StaticPartitioner());
        grinds.for_each_by_index(
            Range(0, ROWS, 1), [](Range r) { grind(r.begin(), r.end()); },
            tf::DynamicPartitioner(ROW_TILE));
    }
    void bump_all(size_t n) {
        width.end(n);
        executor->corun(bumps);
    }
    void grind_all() {
        executor->corun(grinds);
    }
};

struct Sweeps {
    const Plate *from = nullptr;
    Plate *to = nullptr;
    Scratch *scratch = nullptr;
    tf::Taskflow flow;
    Sweeps() {
        auto body = [this](Range r) {
            sweep(r.begin(), r.end(), *from, *to, scratch[executor->this_worker_id()]);
        };
        flow.for_each_by_index(Range(0, LINES, 1), body, tf::StaticPartitioner());
    }
    void sweep_all(const Plate &source, Plate &target, Scratch *areas) {
        from = &source;
        to = &target;
        scratch = areas;
        executor->corun(flow);
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"fib", on_worker<fork_join>, 32}, // as for oneTBB
            {"graph", from_outside<graph>},
            {"loop", on_worker<loop<Loops>>},
            {"skewed", on_worker<skewed<Loops>>},
            {"loop-trickle", on_worker<loop_trickle<Loops>>},
            {"loop-grain", on_worker<loop_grain<Loops>>},
            {"cholesky", from_outside<cholesky>},
            {"heat", on_worker<heat<Sweeps>>},
        });
}
