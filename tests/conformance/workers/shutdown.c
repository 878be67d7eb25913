/* shutdown, shutdown_now and termination. */
#include "support/suite.h"

TEST(a_new_pool_is_neither_shut_down_nor_terminated, ANY_POOL) {
    assert_times_out(pool_await_termination(pool, timeout), ETIMEDOUT);
    assert_false(pool_is_shutdown(pool));
    assert_false(pool_is_terminated(pool));
}

TEST(shutdown_does_not_wait_and_lets_every_task_finish, QUEUES(0)) {
    struct job *first = occupy();
    fill(BACKLOG);
    pool_shutdown(pool);
    assert_true(pool_is_shutdown(pool));
    assert_false(pool_is_terminated(pool));
    release_all();
    assert_ok(await_termination(NULL));
    assert_true(pool_is_terminated(pool) && pool_is_shutdown(pool));
    FOR_EACH (job, first, FRONT + BACKLOG) {
        assert_int_equal(state_of(job), POOL_SUCCEEDED);
        assert_false(job->stopped);
    }
}

TEST(queued_tasks_run_after_shutdown_though_earlier_ones_fail, QUEUES(1)) {
    FOR_EACH (job, occupy(), FRONT)
        job->value = -1;
    struct job *waiting = fill(1);
    pool_shutdown(pool);
    release_all();
    assert_ok(outcome(waiting));
}

TEST(after_shutdown_every_way_in_is_refused, ANY_POOL) {
    hold_workers(1);
    pool_shutdown(pool);
    struct job *job = new_job();
    pool_task task = task_of(job);
    size_t accepted = 1;
    assert_int_equal(execute(job), ESHUTDOWN);
    assert_int_equal(submit(job), ESHUTDOWN);
    assert_int_equal(pool_try_execute(pool, task, HOUR), ESHUTDOWN);
    assert_int_equal(pool_try_submit(pool, &job->future, task, HOUR), ESHUTDOWN);
    assert_int_equal(pool_invoke(pool, &job->future, task), ESHUTDOWN);
    assert_int_equal(pool_execute_all(pool, &task, 1, &accepted), ESHUTDOWN);
    assert_int_equal(accepted, 0);
    assert_untouched(job);
    assert_int_equal(STAT(rejected), 6);
}

TEST(shutdown_wakes_idle_workers_so_that_they_exit, ANY_POOL) {
    hold_workers(ABREAST);
    release_all();
    await_workers_asleep();
    pool_shutdown(pool);
    AWAIT(threads_running() == 0);
    assert_true(pool_is_terminated(pool));
}

static int shut_down_own_pool(struct job *job) {
    pool_shutdown(pool_current());
    return job->value;
}

TEST(a_task_may_shut_its_pool_down_and_is_not_asked_to_stop, ANY_POOL) {
    struct job *job = enqueue(job_doing(shut_down_own_pool, NULL));
    assert_ok(await_termination(NULL));
    assert_false(job->stopped);
}

static int stop_own_pool(struct job *job) {
    (void)job;
    return stop_now();
}

TEST(a_task_may_stop_its_pool_and_is_then_asked_to_stop, ANY_POOL) {
    struct job *job = enqueue(job_doing(stop_own_pool, NULL));
    assert_ok(await_termination(NULL));
    assert_true(job->stopped);
}

TEST(a_pool_with_no_workers_is_terminated_when_either_call_returns, STARTS_LAZILY) {
    pool_shutdown(pool);
    assert_true(pool_is_terminated(pool));
    reopen_pool();
    assert_int_equal(stop_now(), 0);
    assert_ok(pool_await_termination(pool, 0));
}

static int hand_back(pool_task *pending, int room) {
    int count = (int)pool_shutdown_now(pool, pending, (size_t)room);
    REPEAT (LESSER(count, room))
        job_of(&pending[round])->returns++;
    return count;
}

TEST(shutdown_now_hands_back_waiting_tasks_in_order_and_cancels_their_futures, QUEUES(1)) {
    occupy();
    struct job *waiting = fill(BACKLOG);
    struct call *waiter = blocked_in(outcome, waiting);
    pool_task pending[BACKLOG + 1];
    assert_int_equal(hand_back(pending, BACKLOG + 1), BACKLOG);
    assert_int_equal(finish(waiter), ECANCELED);
    REPEAT (BACKLOG) {
        assert_ptr_equal(job_of(&pending[round]), &waiting[round]);
        assert_untouched(&waiting[round]);
    }
    assert_int_equal(STAT(queued), 0);
    assert_int_equal(STAT(dropped), BACKLOG);
}

TEST(shutdown_now_drops_what_it_has_no_room_to_hand_back, QUEUES(2)) {
    occupy();
    struct job *waiting = fill(BACKLOG);
    pool_task pending;
    assert_int_equal(hand_back(&pending, 1), BACKLOG);
    assert_ptr_equal(job_of(&pending), waiting);
    FOR_EACH (job, waiting + 1, BACKLOG - 1)
        assert_dropped(job);
}

TEST(shutdown_now_hands_back_by_priority, PRIORITY_QUEUE, QUEUES(2)) {
    occupy();
    struct job *waiting = new_jobs(BACKLOG);
    REPEAT (BACKLOG) {
        waiting[round].priority = round;
        assert_ok(execute(&waiting[round]));
    }
    pool_task pending[BACKLOG + 1];
    assert_int_equal(hand_back(pending, BACKLOG), BACKLOG);
    REPEAT (BACKLOG)
        assert_int_equal(pending[round].priority, BACKLOG - 1 - round);
}

TEST(shutdown_now_leaves_out_tasks_cancelled_earlier, QUEUES(2)) {
    occupy();
    struct job *waiting = fill(2);
    assert_ok(pool_cancel(&waiting->future, false));
    pool_task pending[2];
    assert_int_equal(hand_back(pending, 2), 1);
    assert_ptr_equal(job_of(pending), &waiting[1]);
}

TEST(shutdown_now_asks_every_running_task_to_stop, ANY_POOL) {
    struct job *job = stoppable_job();
    REPEAT (ABREAST) {
        assert_ok(execute(job));
        AWAIT(job->starts == round + 1);
    }
    assert_int_equal(stop_now(), 0);
    assert_ok(await_termination(NULL));
    assert_int_equal(job->runs, ABREAST);
}

TEST(a_task_given_to_a_new_worker_is_not_handed_back_but_asked_to_stop, PLAIN_POOL, !PRESTART,
    CORE > 0) {
    struct job *job = stoppable_job();
    assert_ok(submit(job));
    assert_int_equal(stop_now(), 0);
    assert_int_equal(outcome(job), EIO);
}

TEST(a_task_that_ignores_the_stop_keeps_its_result_and_delays_termination, ANY_POOL) {
    struct job *job = hold_workers(1);
    stop_now();
    assert_true(pool_is_shutdown(pool));
    assert_times_out(pool_await_termination(pool, timeout), ETIMEDOUT);
    assert_false(pool_is_terminated(pool));
    release(job);
    assert_ok(outcome(job));
    assert_int_equal(job->future.result.work, job->value);
    assert_true(job->stopped);
}

TEST(shutdown_now_escalates_and_repeating_either_call_changes_nothing, QUEUES(0)) {
    struct job *running = occupy();
    fill(BACKLOG);
    pool_shutdown(pool);
    pool_shutdown(pool);
    assert_int_equal(stop_now(), BACKLOG);
    pool_shutdown(pool);
    assert_int_equal(stop_now(), 0);
    release_all();
    terminate();
    assert_true(running->stopped);
    assert_int_equal(stop_now(), 0);
    assert_true(pool_is_terminated(pool));
}

TEST(racing_calls_of_shutdown_now_share_out_the_tasks, QUEUES(1)) {
    occupy();
    int count = LESSER(ROOM, 500);
    fill(count);
    struct call *rival = in_background(stop_own_pool, NULL);
    AWAIT(rival->thread != 0);
    int mine = stop_now();
    assert_int_equal(mine + finish(rival), count);
}

TEST(termination_releases_all_waiters_also_those_from_before_shutdown, ANY_POOL) {
    struct job *job = hold_workers(1);
    struct call *early = blocked_in(await_termination, NULL);
    assert_false(pool_is_shutdown(pool));
    pool_shutdown(pool);
    struct call *late = blocked_in(await_termination, NULL);
    release(job);
    assert_ok(finish(early));
    assert_ok(finish(late));
    assert_ok(pool_await_termination(pool, INT64_MIN));
}
