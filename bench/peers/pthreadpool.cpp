// pthreadpool, the loop pool under XNNPACK.
#include <pthreadpool.h>

#include "harness/loops.hpp"
using namespace bench;

struct Loops {
    pthreadpool_t pool = pthreadpool_create(WORKERS);
    ~Loops() {
        pthreadpool_destroy(pool);
    }
    template <void Body(size_t, size_t)> void tiles(size_t n, size_t tile) {
        auto body = [](void *, size_t begin, size_t count) { Body(begin, begin + count); };
        pthreadpool_parallelize_1d_tile_1d(pool, body, nullptr, n, tile, 0);
    }
    void bump_all(size_t n) {
        tiles<bump>(n, (n + 1) / 2);
    }
    void grind_all() {
        tiles<grind>(ROWS, ROW_TILE);
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"loop", loop<Loops>},
            {"skewed", skewed<Loops>},
            {"loop-trickle", loop_trickle<Loops>},
            {"loop-grain", loop_grain<Loops>},
        });
}
