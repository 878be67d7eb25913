// The compiler's OpenMP, with its default way of waiting.
#include "harness/loops.hpp"
using namespace bench;

struct Loops {
    void bump_all(size_t n) {
#pragma omp parallel for num_threads(WORKERS) schedule(static)
        for (size_t half = 0; half < 2; half++)
            bump(half * n / 2, (half + 1) * n / 2);
    }
    void grind_all() {
#pragma omp parallel for num_threads(WORKERS) schedule(dynamic)
        for (size_t row = 0; row < ROWS; row += ROW_TILE)
            grind(row, row + ROW_TILE);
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
