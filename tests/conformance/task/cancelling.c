/* A cancelled task frees its place at once. */
#include "support/suite.h"

TEST(a_cancel_anywhere_in_a_full_queue_makes_room_under_any_policy, SATURABLE, CAPACITY > 0) {
    struct job *waiting = saturate().waiting;
    REPEAT (200) {
        /* Where there is another, the oldest stays. */
        struct job *job = &waiting[CAPACITY > 1 ? 1 + round * 7 % GREATER(CAPACITY - 1, 1) : 0];
        assert_ok(pool_cancel(&job->future, false));
        assert_ok(submit(job));
    }
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(STAT(dropped), 200);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(pool_try_execute(pool, task_of(new_job()), 0), EAGAIN);
}

static int wait_for_a_place(struct job *job) {
    return BLOCK_POLICY ? submit(job) : enqueue(job) == NULL;
}

TEST(a_cancel_at_the_back_of_a_full_queue_lets_a_blocked_submitter_in, SATURABLE, CAPACITY > 0) {
    struct job *last = saturate().waiting + CAPACITY - 1;
    struct call *producer = blocked_in(wait_for_a_place, new_job());
    assert_ok(pool_cancel(&last->future, false));
    assert_ok(finish(producer));
    assert_int_equal(STAT(queued), CAPACITY);
}

TEST(tasks_keep_their_order_through_many_cancels_among_them, QUEUES(4), KEEPS_ORDER) {
    enum { PASSING = LESSER(ROOM / 2, 20), STAYING = LESSER(ROOM - PASSING, 100) };
    struct job *running = occupy();
    struct job *passing = fill(PASSING);
    struct job *staying = new_jobs(STAYING);
    unsigned chance = 1;
    REPEAT (STAYING) {
        assert_ok(round % 3 ? submit(&staying[round]) : execute(&staying[round]));
        for (int i = 0; i < 1000 / GREATER(STAYING, 1); i++) {
            chance = chance * 1664525 + 1013904223;
            struct job *job = &passing[(chance >> 8) % GREATER(PASSING, 1)];
            assert_ok(pool_cancel(&job->future, false));
            assert_ok(submit(job));
        }
    }
    FOR_EACH (job, passing, PASSING)
        assert_ok(pool_cancel(&job->future, false));
    assert_int_equal(STAT(queued), STAYING);
    release(running);
    assert_ran_in_order(staying, STAYING);
}

static void replace_by_turns(struct job *pair) {
    REPEAT (LESSER(400 * 1024 / (int)sizeof(pool_task), 20000)) {
        assert_ok(pool_cancel(&pair[round % 2].future, false));
        assert_ok(submit(&pair[round % 2]));
    }
}

TEST(cancelled_tasks_take_no_memory_behind_one_that_waits, !CAN_FILL, QUEUES(3)) {
    occupy();
    struct job *pair = fill(3) + 1;
    replace_by_turns(pair); /* a queue that moves needs one spare chunk */
    long before = bytes_held();
    replace_by_turns(pair);
    assert_true(bytes_held() <= before);
}
