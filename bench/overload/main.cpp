// Offers a pool requests at an even rate, and counts those that it answers in time.
//
//   overload POOL LATEST_START_MS PHASE...
//
// A phase is RATE,MICROSECONDS,MIXED: requests a second for each CPU, what one computes for, and
// whether every other one sleeps instead. For each it prints the requests a second, again for each
// CPU, that were answered in time and that were refused. Overload.java does the same for the JDK.
#include <sched.h>

#include <atomic>
#include <cstdlib>
#include <functional>
#include <string>

#include "harness/support.hpp"
#include "peers/plain.hpp"

#include "by_hand.h"
#include "untuned.h"

using namespace bench;

namespace {

constexpr int64_t DEADLINE = 100 * MILLISECOND, SLEEP = 20 * MILLISECOND;
// A phase has this many slices. The first few let the pool settle, and the median of the rest
// counts.
constexpr int64_t SLICE = 200 * MILLISECOND;
constexpr size_t SLICES = 5, SETTLING_SLICES = 2, MOST_PHASES = 16;
constexpr size_t GUESSED_CAPACITY = 1024;
constexpr unsigned THREADS_PER_CPU = 64;

// A request is its arrival, in microseconds from the start, above the microseconds that it
// computes.
constexpr uint64_t ARRIVAL = 1 << 20;

int64_t began, latest_start;
using Counts = std::atomic<unsigned>[MOST_PHASES * SLICES];
Counts answered, refused;

void count(Counts &counts, int64_t time) {
    if (auto slice = size_t(time / SLICE); slice < std::size(counts))
        counts[slice]++;
}

double median_rate(const Counts &counts, size_t phase) {
    auto *first = counts + phase * SLICES;
    return quantile({first + SETTLING_SLICES, first + SLICES}, 0.5) * SECOND / SLICE;
}

bool sleeps(uint64_t request) {
    return request % ARRIVAL == 0;
}

void serve(uint64_t request) {
    int64_t arrival = int64_t(request / ARRIVAL) * MICROSECOND;
    bool has_started_in_time = now() - began - arrival <= latest_start;
    int64_t done = now(CLOCK_THREAD_CPUTIME_ID) + int64_t(request % ARRIVAL) * MICROSECOND;
    if (sleeps(request))
        sleep_for(SLEEP);
    while (now(CLOCK_THREAD_CPUTIME_ID) < done) {
    }
    if (int64_t end = now() - began; has_started_in_time && end - arrival <= DEADLINE)
        count(answered, end);
}

// Returns whether the pool has taken the request. No pool is ever destroyed: it has a backlog.
using Offer = std::function<bool(uint64_t request)>;

Offer untuned() {
    untuned_executor *pool = nullptr;
    check(untuned_create(&pool, nullptr) == 0, "create");
    return [pool](uint64_t request) {
        auto task = sleeps(request) ? untuned_task_ask(request) : untuned_task_compute(request);
        return untuned_execute(pool, task) == 0;
    };
}

Offer by_hand(unsigned workers, size_t capacity) {
    by_hand_options options{};
    options.core_size = workers;
    options.capacity = capacity;
    by_hand_executor *pool = nullptr;
    check(by_hand_create(&pool, &options) == 0, "create");
    return [pool](uint64_t request) {
        return by_hand_execute(pool, by_hand_task_compute(request)) == 0;
    };
}

Offer plain(unsigned workers) {
    auto *pool = new PlainPool(workers, GUESSED_CAPACITY);
    return [pool](uint64_t request) { return pool->try_execute(serve, request); };
}

// The sizes that were found by hand let a 2 ms request wait 60 ms, and one that sleeps as long.
Offer pool_named(const std::string &name, unsigned cpus) {
    const size_t computing_capacity = size_t{30} * cpus;
    const unsigned sleepers = (THREADS_PER_CPU - 1) * cpus;
    if (name == "untuned")
        return untuned();
    if (name == "by-hand")
        return by_hand(cpus, computing_capacity);
    if (name == "pair")
        return [computing = by_hand(cpus, computing_capacity),
                   sleeping = by_hand(sleepers, size_t{3} * sleepers)](uint64_t request) {
            return sleeps(request) ? sleeping(request) : computing(request);
        };
    check(name == "plain" || name == "plain-wide", "untuned, by-hand, pair, plain or plain-wide");
    return plain(name == "plain" ? cpus : THREADS_PER_CPU * cpus);
}

void offer_phase(const Offer &offer, size_t phase, char *text, unsigned cpus) {
    int64_t rate = strtol(text, &text, 10) * cpus;
    uint64_t work = strtoul(text + (*text != '\0'), &text, 10);
    bool is_mixed = std::string(text) == ",1";
    check(rate > 0 && work > 0 && work < ARRIVAL, "a phase is RATE,MICROSECONDS,MIXED");
    const int64_t length = SLICES * SLICE;
    for (int64_t i = 0; i * SECOND / rate < length; i++) {
        int64_t arrival = int64_t(phase) * length + i * SECOND / rate;
        sleep_until(began + arrival);
        if (!offer(uint64_t(arrival / MICROSECOND) * ARRIVAL + (is_mixed && i % 2 ? 0 : work)))
            count(refused, arrival);
    }
}

} // namespace

extern "C" void compute(uint64_t request) {
    serve(request);
}

extern "C" void ask(uint64_t request) {
    serve(request);
}

int main(int argc, char **argv) {
    auto phases = size_t(argc - 3);
    check(argc > 3 && phases <= MOST_PHASES, "usage: overload POOL LATEST_START_MS PHASE...");
    cpu_set_t allowed;
    check(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "sched_getaffinity");
    auto cpus = unsigned(CPU_COUNT(&allowed));
    Offer offer = pool_named(argv[1], cpus);
    latest_start = strtol(argv[2], nullptr, 10) * MILLISECOND;
    began = now();
    for (size_t phase = 0; phase < phases; phase++)
        offer_phase(offer, phase, argv[3 + phase], cpus);
    for (size_t phase = 0; phase < phases; phase++)
        printf(
            "%.1f %.1f\n", median_rate(answered, phase) / cpus, median_rate(refused, phase) / cpus);
    _exit(fflush(stdout));
}
