// The whole programs, on poolgen's lanes, graphs and loops.
#include "heated.h"
#include "packer.h"
#include "tiled.h"

#include <memory>

#include "adapter.hpp"
#include "harness/cholesky.hpp"
#include "harness/compress.hpp"
#include "harness/heat.hpp"
using namespace bench;

DEFINE_POOL(heated);
DEFINE_POOL(packer);
DEFINE_POOL(tiled);

uint64_t pack_block(uint64_t block) {
    return pack(block);
}

// The lane comes first, to outlive the pool.
struct Stream {
    packer_lane lane{};
    packer_future window[WINDOW];
    packer_pool pool;
    explicit Stream(unsigned workers) {
        lane.width = workers;
    }
    void post(uint64_t block) {
        packer_future *future = &window[block % WINDOW];
        packer_task task = packer_task_pack_block(block);
        check(packer_lane_post(pool.handle, &lane, future, task, PACKER_FOREVER) == 0, "lane_post");
    }
    uint64_t take(uint64_t) {
        packer_future *done = nullptr;
        check(packer_lane_take(pool.handle, &lane, &done, PACKER_FOREVER) == 0, "lane_take");
        return done->result.pack_block;
    }
};

void work_on_tile(const void *step) {
    take_step(*static_cast<const Step *>(step));
}

static double cholesky(uint64_t n) {
    tiled_pool pool;
    return time_cholesky(n, [&](const std::vector<Step> &steps) {
        std::unique_ptr<tiled_future[]> futures(new tiled_future[steps.size()]);
        std::vector<tiled_future *> last(tiles.size()); // each tile's latest step
        tiled_future *future = futures.get();
        for (const Step &step : steps) {
            tiled_future *after[] = {last[step.target()], last[step.left()], last[step.right()]};
            tiled_task task = tiled_task_work_on_tile(&step);
            check(tiled_submit_after(pool.handle, future, task, after, 3) == 0, "submit_after");
            last[step.target()] = future++;
        }
        check(tiled_get(last.back(), TILED_FOREVER) == 0, "get");
    });
}

void sweep_lines(size_t begin, size_t end, const void *from, void *to, void *scratch) {
    sweep(begin, end, *static_cast<const Plate *>(from), *static_cast<Plate *>(to),
        static_cast<Scratch *>(scratch)[heated_loop_slot()]);
}

struct Sweeps : heated_pool {
    void sweep_all(const Plate &from, Plate &to, Scratch *scratch) {
        heated_task task = heated_task_sweep_lines(0, LINES, &from, &to, scratch);
        check(heated_for(handle, nullptr, task, 0) == 0, "for");
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"compress", compress_stream<Stream>},
            {"cholesky", cholesky},
            {"heat", heat<Sweeps>},
        });
}
