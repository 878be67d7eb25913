/* Threads that all run at once. One that has spent time sleeps it off before its next step, so the
 * machine's scheduler always runs the thread that is furthest behind.
 *
 * The linker sends the other parts' calls of X to __wrap_X here. */
#include "traffic.h"

#include <limits.h>

bool __real_sim_block(const void *channel, int64_t deadline);
unsigned __real_sim_wake(const void *channel, unsigned most);

bool is_harsh;

static int64_t leads[SIM_MAX_THREADS]; /* how far each thread is ahead of the machine's clock */
static const char working;

int64_t own_time(void) {
    return sim_now() + leads[sim_self()];
}

void spend(int64_t span) {
    leads[sim_self()] += span;
}

void catch_up(void) {
    int64_t until = own_time();
    leads[sim_self()] = 0;
    if (until > sim_now())
        __real_sim_block(&working, until);
}

void __wrap_sim_step(void) {
    catch_up();
}

/* A reading of the clock, or a nap. */
void __wrap_advance_clock(int64_t span) {
    spend(span);
}

void __wrap_yield(void) {
    spend(SYSTEM_CALL_COST);
    catch_up();
}

bool __wrap_sim_block(const void *channel, int64_t deadline) {
    bool was_woken = __real_sim_block(channel, deadline);
    leads[sim_self()] = WAKING_COST;
    return was_woken;
}

unsigned __wrap_sim_wake(const void *channel, unsigned most) {
    spend(SYSTEM_CALL_COST);
    unsigned woken = __real_sim_wake(channel, most);
    if (is_harsh && woken > 1)
        spend((int64_t)(woken - 1) * SYSTEM_CALL_COST);
    return woken;
}

/* membarrier. */
void __wrap_flush_all_stores(void) {
    for (int thread = 0; thread < thread_count(); thread++)
        leads[thread] += SYSTEM_CALL_COST;
}

/* prepare.lua makes the pool call this in place of the processor's pause. */
void fake_relax(unsigned pauses) {
    spend((int64_t)pauses * PAUSE_COST);
}

void program_at_rest(int64_t until) {
    (void)until;
}

void run_in_parallel(const char *program) {
    today = (weather){.switch_odds = UINT_MAX, .tick = CLOCK_COST, .has_membarrier = true};
    begin_report(program, 0);
    run_threads();
}
