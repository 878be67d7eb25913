// poolgen's groups, lanes, graphs and loops.
#include "graphed.h"
#include "grouped.h"
#include "laned.h"
#include "looping.h"

#include <memory>

#include "adapter.hpp"
#include "harness/graph.hpp"
#include "harness/loops.hpp"
#include "harness/order.hpp"
using namespace bench;

DEFINE_POOL(graphed);
DEFINE_POOL(grouped);
DEFINE_POOL(laned);
DEFINE_POOL(looping);

static double group(uint64_t n) {
    grouped_pool pool;
    grouped_group all{};
    Checksum sum(n);
    int64_t start = now();
    for (uint64_t i = 1; i <= n; i++)
        pool.execute(grouped_in_group(&all, grouped_task_tiny(i)));
    check(grouped_group_wait(pool.handle, &all, GROUPED_FOREVER) == 0, "group_wait");
    double figure = ns_each(start, n);
    sum.check_now();
    return figure;
}

static double cancel_group(uint64_t others) {
    constexpr uint64_t MEMBERS = 1'000;
    Pool<grouped_pool, grouped_task_tiny_once_released> pool;
    Checksum sum(WORKERS + others);
    block_workers(pool);
    for (uint64_t i = 1; i <= others; i++)
        pool.submit(WORKERS + i);
    grouped_group late{};
    for (uint64_t i = 0; i < MEMBERS; i++)
        pool.execute(grouped_in_group(&late, grouped_task_tiny(1)));
    int64_t start = now();
    grouped_group_cancel(pool.handle, &late, false);
    double figure = ns_each(start, MEMBERS);
    check(grouped_group_wait(pool.handle, &late, 0) == ECANCELED, "group_wait");
    released = true;
    check(grouped_await_idle(pool.handle, GROUPED_FOREVER) == 0, "await_idle");
    sum.check_now();
    return figure;
}

void tiny_by_key(uint64_t arg) {
    add_by_key(arg);
}

// The lanes come first, to outlive the pool.
struct Keyed {
    std::vector<laned_lane> lanes;
    laned_pool pool;
    explicit Keyed(uint64_t count) : lanes(count) {
    }
    void submit(uint64_t key, uint64_t arg) {
        pool.execute(laned_on_lane(&lanes[key], laned_task_tiny_by_key(arg)));
    }
};

struct Stream {
    laned_lane lane{};
    laned_future window[WINDOW];
    laned_pool pool;
    explicit Stream(unsigned workers) {
        lane.width = workers;
        lane.capacity = WINDOW;
    }
    void post(uint64_t arg) {
        laned_future *future = &window[arg % WINDOW];
        laned_task task = laned_task_answer(arg);
        check(laned_lane_post(pool.handle, &lane, future, task, LANED_FOREVER) == 0, "lane_post");
    }
    uint64_t take(uint64_t) {
        laned_future *done = nullptr;
        check(laned_lane_take(pool.handle, &lane, &done, LANED_FOREVER) == 0, "lane_take");
        return done->result.answer;
    }
};

static Wavefront *wavefront;

void set_cell(uint64_t index) {
    wavefront->set(index);
}

static double graph(uint64_t n) {
    graphed_pool pool;
    Wavefront wave(n);
    wavefront = &wave;
    int64_t start = now();
    std::unique_ptr<graphed_future[]> futures(new graphed_future[wave.cells.size()]);
    for (uint64_t i = 0; i < wave.cells.size(); i++) {
        graphed_future *after[] = {wave.has_upper(i) ? &futures[i - wave.side] : nullptr,
            wave.has_left(i) ? &futures[i - 1] : nullptr};
        graphed_task task = graphed_task_set_cell(i);
        check(graphed_submit_after(pool.handle, &futures[i], task, after, 2) == 0, "submit_after");
    }
    check(graphed_get(&futures[wave.cells.size() - 1], GRAPHED_FOREVER) == 0, "get");
    return wave.figure(start);
}

void bump_cells(size_t begin, size_t end) {
    bump(begin, end);
}

void grind_rows(size_t begin, size_t end) {
    grind(begin, end);
}

struct Loops : looping_pool {
    void bump_all(size_t n) {
        check(looping_for(handle, nullptr, looping_task_bump_cells(0, n), n / 2) == 0, "for");
    }
    void grind_all() {
        check(looping_for(handle, nullptr, looping_task_grind_rows(0, ROWS), ROW_TILE) == 0, "for");
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"group", group},
            {"cancel-group", cancel_group},
            {"keyed", keyed<Keyed>},
            {"lanes", [](uint64_t count) { return with_keys<Keyed>(500'000, count); }, 100'000},
            {"stream", stream<Stream>},
            {"graph", graph},
            {"loop", loop<Loops>},
            {"skewed", skewed<Loops>},
            {"loop-trickle", loop_trickle<Loops>},
            {"loop-grain", loop_grain<Loops>},
        });
}
