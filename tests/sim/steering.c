/* The moves that act on the pool as a whole. */
#include "ledger.h"

enum { LARGEST_SIZE = 3, PENDING_ROOM = 2 };

static void reach(progress *state, progress reached) {
    sim_compare_notes();
    *state = GREATER(*state, reached);
}

void shut_down(void) {
    sim_note("shuts down");
    reach(&ledger.shutdown, CALLED);
    pool_shutdown(the_pool());
    reach(&ledger.shutdown, HAS_RETURNED);
}

void shut_down_now(void) {
    sim_note("shuts down now");
    reach(&ledger.shutdown, CALLED);
    reach(&ledger.shutdown_now, CALLED);
    pool_task pending[PENDING_ROOM];
    size_t room = sim_choose(PENDING_ROOM + 1);
    call outer = begin_call((call){.kind = IN_SHUTDOWN_NOW});
    size_t count = pool_shutdown_now(the_pool(), pending, room);
    end_call(outer);
    for (size_t i = 0; i < LESSER(count, room); i++) {
        job *subject = pending[i].args.work.subject;
        REQUIRE(!subject->is_fork && !subject->period && !subject->group && !subject->follows,
            "job %d is handed back", subject->id);
        subject->hand_backs++;
    }
    reach(&ledger.shutdown, HAS_RETURNED);
    reach(&ledger.shutdown_now, HAS_RETURNED);
}

void stop(void) {
    (sim_one_in(2) ? shut_down : shut_down_now)();
}

static void check_open_or_shut(int error) {
    REQUIRE(error == 0 || (error == ESHUTDOWN && ledger.shutdown), "error %d", error);
}

static void resize_to(unsigned max_size) {
    unsigned core_size = sim_choose(max_size + 1);
    sim_note("resizes to %u and %u", core_size, max_size);
    ledger.was_resized = true;
    ledger.largest_core = GREATER(ledger.largest_core, core_size);
    ledger.largest_max = GREATER(ledger.largest_max, max_size);
    check_open_or_shut(pool_resize(ledger.pool, core_size, max_size));
}

void resize(void) {
    if (RESIZABLE)
        resize_to(1 + sim_choose(LARGEST_SIZE));
    else
        submit();
}

void shrink(void) {
    resize_to(1);
}

void set_keep_alive(void) {
    if (RESIZABLE)
        check_open_or_shut(pool_set_keep_alive(ledger.pool, BEAT * (1 + sim_choose(2))));
    else
        submit();
}

void prestart(void) {
    sim_note("prestarts");
    int error = pool_prestart(ledger.pool);
    /* A worker in its stop hook still holds its seat. */
    if (error != EAGAIN || !(sim_has_faulted() || HAS_ON_THREAD_STOP))
        check_open_or_shut(error);
}

void read_stats(void) {
    pool_stats stats = pool_get_stats(ledger.pool);
    REQUIRE(stats.workers <= ledger.largest_max && stats.peak_workers <= ledger.largest_max,
        "%zu workers, and %zu at the peak", stats.workers, stats.peak_workers);
    REQUIRE(stats.completed + stats.dropped + stats.queued + stats.active <= stats.accepted &&
            stats.accepted <= (uint64_t)ledger.job_count && stats.failed <= stats.completed,
        "the counters are impossible");
}
