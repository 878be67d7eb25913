/* Thousands of timers at once. */
#include "support/suite.h"

enum { CROWD = 3000, LATECOMERS = 300 };

static struct crowded_timer {
    struct job job; /* not in the ledger, which has no room for so many */
    int64_t due, set_by;
    int fired_before; /* by the time that it was scheduled */
} crowded_timers[TIMERS ? CROWD + LATECOMERS : 1], *firings[CROWD + LATECOMERS];
static atomic_int firing_count;

static int note_firing(struct job *job) {
    firings[firing_count] = job->data;
    firing_count++;
    return 0;
}

static void add_to_crowd(struct crowded_timer *timer, int64_t due) {
    timer->job = (struct job){.body = note_firing, .data = timer};
    timer->due = schedule(&timer->job, due - freeze_clock());
    timer->set_by = now();
    timer->fired_before = firing_count;
}

static bool is_in_order(const struct crowded_timer *first, const struct crowded_timer *second) {
    return first->due < second->due || (first->due == second->due && first < second);
}

/* One worker is free, so timers fire in the order in which they are taken. */
static void assert_crowd_fires_in_order(void) {
    struct job *held = hold_workers(FRONT - 1);
    firing_count = 0;
    unsigned chance = 1;
    int cancelled = 0;
    int64_t start = now() + 30 * MILLISECOND;
    REPEAT (CROWD + LATECOMERS) {
        chance = chance * 1664525 + 1013904223;
        int64_t offset = (int64_t)((chance >> 8) % 1024) * 4000;
        if (round < CROWD) {
            add_to_crowd(&crowded_timers[round], start + offset);
            continue;
        }
        /* These come as the crowd's time draws near, and while it fires. */
        let_time_pass(start + (round - CROWD - LATECOMERS / 2) * INT64_C(30000) - now());
        add_to_crowd(&crowded_timers[round], start + offset - 2 * MILLISECOND);
        cancelled += pool_cancel(&crowded_timers[(chance >> 4) % CROWD].job.future, false) == 0;
    }
    AWAIT(firing_count == CROWD + LATECOMERS - cancelled);
    FOR_EACH (job, held, FRONT - 1)
        release(job);
    assert_ok(await_idle(NULL));

    REPEAT (firing_count) {
        const struct crowded_timer *timer = firings[round];
        assert_true(timer->job.runs == 1 && timer->job.drops == 0);
        assert_true(timer->job.started_at >= timer->due);
        /* The one before may have been taken, or made ready, before this was there. */
        bool came_late = round <= timer->fired_before + 1 ||
            (!DELAY_QUEUE && firings[round - 1]->due <= timer->set_by);
        assert_true(came_late || is_in_order(firings[round - 1], timer));
    }
}

TEST(a_crowd_of_timers_fires_in_order_while_some_come_and_go, TIMERS, QUEUES(CROWD + LATECOMERS),
    !MANUAL_CLOCK) {
    assert_crowd_fires_in_order();
}

static struct job *stranded_timer;

static int schedule_and_fail_to_start(struct job *job) {
    (void)job;
    if (stranded_timer->value++ == 0) /* not in the start that this call may bring about */
        schedule(stranded_timer, 24 * HOUR);
    return 1;
}

TEST(a_crowd_of_timers_fires_in_order_after_a_failed_start, TIMERS, QUEUES(CROWD + LATECOMERS),
    HAS_ON_THREAD_START && !MANUAL_CLOCK, STARTS_LAZILY, CORE > 0) {
    stranded_timer = new_job();
    stranded_timer->value = 0;
    set_probe(THREAD_START, schedule_and_fail_to_start);
    assert_int_equal(pool_prestart(pool), EAGAIN);
    set_probe(THREAD_START, NULL);
    assert_int_equal(outcome(stranded_timer), ECANCELED);
    assert_crowd_fires_in_order();
}
