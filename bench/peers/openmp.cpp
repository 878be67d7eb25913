// The compiler's OpenMP, with its default way of waiting.
#include "harness/cholesky.hpp"
#include "harness/graph.hpp"
#include "harness/heat.hpp"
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

// One of the team builds the graph. A cell with no such neighbour names itself.
static double graph(uint64_t n) {
    Wavefront wave(n);
    [[maybe_unused]] uint64_t *cells = wave.cells.data();
    int64_t start = now();
#pragma omp parallel num_threads(WORKERS + 1)
#pragma omp single
    for (uint64_t i = 0; i < wave.cells.size(); i++) {
        [[maybe_unused]] uint64_t upper = wave.has_upper(i) ? i - wave.side : i;
        [[maybe_unused]] uint64_t left = wave.has_left(i) ? i - 1 : i;
#pragma omp task depend(in : cells[upper], cells[left]) depend(out : cells[i])
        wave.set(i);
    }
    return wave.figure(start);
}

static void factor(const std::vector<Step> &steps) {
    [[maybe_unused]] Tile *all = tiles.data();
#pragma omp parallel num_threads(WORKERS)
#pragma omp single
    for (Step step : steps) {
#pragma omp task depend(in : all[step.left()], all[step.right()]) depend(inout : all[step.target()])
        take_step(step);
    }
}

struct Sweeps {
    void sweep_all(const Plate &from, Plate &to, Scratch *scratch) {
#pragma omp parallel for num_threads(WORKERS) schedule(static)
        for (size_t half = 0; half < 2; half++)
            sweep(half * LINES / 2, (half + 1) * LINES / 2, from, to, scratch[half]);
    }
};

int main(int argc, char **argv) {
    return run(argc, argv,
        {
            {"graph", graph},
            {"loop", loop<Loops>},
            {"skewed", skewed<Loops>},
            {"loop-trickle", loop_trickle<Loops>},
            {"loop-grain", loop_grain<Loops>},
            {"cholesky", [](uint64_t n) { return time_cholesky(n, factor); }},
            {"heat", heat<Sweeps>},
        });
}
