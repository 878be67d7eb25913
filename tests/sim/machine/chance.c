/* Everything that a seed decides. */
#include "parts.h"

weather today;

static uint64_t state;
static enum { NO_FAULTS, ONE_FAULT, LASTING_FAULT, SCATTERED_FAULTS } fault_plan;
static unsigned requests, first_fault;
static bool has_faulted;

/* The SplitMix64 generator, which makes good streams of neighbouring seeds. */
static uint64_t next_random(void) {
    uint64_t bits = state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

unsigned sim_choose(unsigned count) {
    return (unsigned)(((next_random() >> 32) * count) >> 32);
}

bool sim_one_in(unsigned count) {
    return count > 0 && sim_choose(count) == 0;
}

bool sim_fault(const char *resource) {
    unsigned request = requests++;
    bool fails = (fault_plan == ONE_FAULT && request == first_fault) ||
        (fault_plan == LASTING_FAULT && request >= first_fault) ||
        (fault_plan == SCATTERED_FAULTS && request >= first_fault && sim_one_in(3));
    if (fails)
        sim_note("fault: %s", resource);
    has_faulted |= fails;
    return fails;
}

bool sim_has_faulted(void) {
    return has_faulted;
}

void sim_set_famine(bool is_famine) {
    fault_plan = is_famine ? LASTING_FAULT : NO_FAULTS;
    first_fault = 0;
}

static const char *memory_model(void) {
    if (today.fresh_odds)
        return "C11 memory";
    return today.flush_odds ? "store buffers" : "stores seen at once";
}

void reset_chance(uint64_t seed) {
    state = seed;
    today.switch_odds = sim_one_in(2) ? 1U << sim_choose(6) : 0;
    today.demotion_odds = 16U << sim_choose(4);
    today.jump_odds = sim_one_in(2) ? 16U << sim_choose(4) : 0;
    today.tick = INT64_C(4000) << sim_choose(4);
    today.fresh_odds = sim_one_in(2) ? 2U << sim_choose(4) : 0;
    today.history_span = 64U << 2 * sim_choose(3);
    today.flush_odds = !today.fresh_odds && sim_one_in(2) ? 16U << 2 * sim_choose(3) : 0;
    today.exits_slowly = sim_one_in(4);
    today.has_membarrier = !sim_one_in(4);
    today.refuses_wake_op = seed % 4 == 3;
    today.wakes_spuriously = sim_one_in(4);
    fault_plan = sim_one_in(4) ? ONE_FAULT + sim_choose(3) : NO_FAULTS;
    first_fault = sim_choose(12);
    requests = 0;
    has_faulted = false;
    sim_note("%s scheduling, %s clock, %s, membarrier %s",
        today.switch_odds ? "random" : "priority", today.jump_odds ? "racing" : "quiet",
        memory_model(), today.has_membarrier ? "on" : "refused");
}
