/* pool_now, and the manual clock. */
#include "support/suite.h"

#define MINUTE (60 * SECOND)
#define DAY (24 * HOUR)

TEST(the_monotonic_clock_is_that_of_the_system, HAS_CLOCK, REAL_CLOCK) {
    int64_t before = now();
    int64_t reading = pool_now(pool);
    assert_true(before <= reading && reading <= now());
}

TEST(each_manual_clock_starts_at_zero_and_moves_only_when_advanced, MANUAL_CLOCK) {
    assert_ok(outcome(enqueue(new_job())));
    assert_true(pool_now(pool) == 0);
    assert_ok(pool_advance(pool, HOUR));
    pool_executor *other;
    assert_ok(create_pool(&other));
    assert_true(pool_now(other) == 0);
    assert_ok(pool_advance(other, 1));
    assert_ok(pool_destroy(other));
    assert_true(pool_now(pool) == HOUR);
}

TEST(the_clock_goes_neither_back_nor_to_forever, MANUAL_CLOCK) {
    assert_int_equal(pool_advance(pool, -1), EINVAL);
    assert_int_equal(pool_advance(pool, POOL_FOREVER), EINVAL);
    assert_ok(pool_advance(pool, 5));
    assert_int_equal(pool_advance(pool, POOL_FOREVER - 5), EINVAL);
    assert_int_equal(pool_advance(pool, POOL_FOREVER - 1), EINVAL);
    assert_true(pool_now(pool) == 5);
    assert_ok(pool_advance(pool, POOL_FOREVER - 6));
    assert_true(pool_now(pool) == POOL_FOREVER - 1);
}

static int advance_by_its_duration(struct job *job) {
    return pool_advance(pool, job->duration);
}

static int fail_to_advance(struct job *job) {
    assert_int_equal(advance_by_its_duration(job), EDEADLK);
    return 0;
}

TEST(the_clock_cannot_be_advanced_from_a_task_or_a_drop_function, MANUAL_CLOCK, QUEUES(1)) {
    assert_ok(outcome(enqueue(job_doing(fail_to_advance, NULL))));
    occupy();
    struct job *job = fill(1);
    job->on_drop = fail_to_advance;
    assert_ok(pool_cancel(&job->future, false));
}

TEST(a_sleep_ends_at_its_exact_time_the_very_end_included, MANUAL_CLOCK) {
    struct job *job = enqueue(sleeping_job(DAY));
    elapse(DAY - 1);
    assert_int_equal(state_of(job), POOL_RUNNING);
    elapse(1);
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_ok(outcome(enqueue(sleeping_job(0))));
    assert_ok(outcome(enqueue(sleeping_job(-1))));
}

TEST(a_stop_ends_a_sleep_with_the_clock_standing_still, MANUAL_CLOCK) {
    struct job *job = enqueue(sleeping_job(DAY));
    elapse(0);
    assert_int_equal(pool_cancel(&job->future, true), EBUSY);
    assert_int_equal(outcome(job), EIO);
    elapse(2 * DAY);
    assert_int_equal(job->runs, 1);
}

TEST(time_outs_and_sleeps_outside_the_pool_are_real, MANUAL_CLOCK) {
    struct job *job = enqueue(sleeping_job(1));
    assert_times_out(pool_get(&job->future, timeout), ETIMEDOUT);
    assert_times_out(pool_await_idle(pool, timeout), ETIMEDOUT);
    assert_times_out(pool_sleep(timeout), 0);
    assert_true(pool_now(pool) == 0);
    elapse(1);
}

TEST(advancing_by_zero_waits_until_nothing_more_can_start, MANUAL_CLOCK, QUEUES(1)) {
    REPEAT (50) {
        struct job *first = new_jobs(BACKLOG);
        FOR_EACH (job, first, BACKLOG)
            enqueue(job);
        elapse(0);
        FOR_EACH (job, first, BACKLOG)
            assert_int_equal(state_of(job), POOL_SUCCEEDED);
    }
    assert_true(pool_now(pool) == 0);
}

TEST(a_task_that_is_blocked_on_anything_else_blocks_the_clock, MANUAL_CLOCK) {
    struct job *job = hold_workers(1);
    job->duration = HOUR;
    struct call *advancer = blocked_in(advance_by_its_duration, job);
    assert_true(pool_now(pool) == 0);
    release(job);
    assert_ok(finish(advancer));
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
}

static int sleep_for_an_hour(struct job *none) {
    (void)none;
    return pool_sleep(HOUR);
}

static int start_a_worker_that_sleeps_first(struct job *job) {
    (void)job;
    set_probe(THREAD_START, sleep_for_an_hour);
    int error = pool_prestart(pool);
    set_probe(THREAD_START, NULL);
    return error;
}

TEST(a_task_that_waits_for_a_sleeping_start_hook_lets_the_clock_move, MANUAL_CLOCK,
    HAS_ON_THREAD_START, RESIZABLE, PLAIN_POOL, !PRESTART) {
    assert_ok(pool_resize(pool, 2, 2));
    struct job *starter = enqueue(job_doing(start_a_worker_that_sleeps_first, NULL));
    elapse(HOUR - 1);
    assert_int_equal(state_of(starter), POOL_RUNNING);
    elapse(1);
    assert_int_equal(state_of(starter), POOL_SUCCEEDED);
}

TEST(a_queued_task_starts_at_the_moment_that_a_worker_comes_free, MANUAL_CLOCK, QUEUES(1)) {
    REPEAT (FRONT)
        start(sleeping_job((round + 1) * MINUTE));
    struct job *queued = enqueue(new_job());
    elapse(DAY);
    assert_true(queued->started_at == MINUTE);
}

static int await_the_other_then_sleep(struct job *job) {
    assert_ok(outcome(job->data));
    assert_true(clock_time() == HOUR);
    return pool_sleep(HOUR);
}

TEST(a_task_that_waits_for_a_future_is_at_rest_until_that_is_done, MANUAL_CLOCK, RUNS_AT_ONCE(2)) {
    REPEAT (20) {
        struct job *sleeper = start(sleeping_job(HOUR));
        struct job *waiter = enqueue(job_doing(await_the_other_then_sleep, sleeper));
        elapse(2 * HOUR);
        assert_int_equal(state_of(waiter), POOL_SUCCEEDED);
        reopen_pool();
    }
}

static int take_a_post(struct job *job) {
    pool_future *done;
    assert_ok(pool_take(pool, &done, POOL_FOREVER));
    job->duration = clock_time();
    return 0;
}

TEST(a_task_that_waits_for_a_post_is_at_rest, MANUAL_CLOCK, COMPLETIONS, RUNS_AT_ONCE(2)) {
    struct job *taker = start(job_doing(take_a_post, NULL));
    elapse(HOUR);
    struct job *post = sleeping_job(HOUR);
    assert_ok(record(post, pool_post(pool, &post->future, task_of(post))));
    elapse(DAY);
    assert_true(taker->duration == 2 * HOUR);
}

TEST(a_submitter_that_waits_for_room_gets_it_before_the_clock_moves_on, MANUAL_CLOCK, SATURABLE,
    PEAK == FRONT) {
    REPEAT (FRONT)
        start(sleeping_job(HOUR));
    fill(CAPACITY);
    struct job *late = new_job();
    struct call *producer = blocked_in(submit_patiently, late);
    elapse(DAY);
    assert_true(late->runs == 1 && late->started_at == HOUR);
    assert_ok(finish(producer));
}

TEST(a_caller_run_task_sleeps_by_the_clock, MANUAL_CLOCK, CALLER_RUNS_POLICY, SATURABLE) {
    saturate();
    struct job *job = sleeping_job(HOUR);
    struct call *caller = blocked_in(submit, job);
    release_all();
    elapse(HOUR - 1);
    assert_int_equal(job->runs, 0);
    elapse(1);
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_ok(finish(caller));
}

static int sleep_in_forks(struct job *job) {
    struct job *first = job->data;
    FOR_EACH (fork, first, ABREAST) {
        record(fork, 0);
        pool_fork(&fork->future, task_of(fork));
    }
    for (int i = ABREAST; i > 0; i--)
        assert_ok(pool_join(&first[i - 1].future));
    return 0;
}

TEST(forks_are_stolen_before_the_clock_moves, MANUAL_CLOCK, STEALING_QUEUE) {
    REPEAT (20) {
        struct job *first = sleeping_job(HOUR);
        for (int i = 1; i < ABREAST; i++)
            sleeping_job(HOUR + i);
        struct job *parent = enqueue(job_doing(sleep_in_forks, first));
        elapse(HOUR + ABREAST - 1);
        assert_int_equal(state_of(parent), POOL_SUCCEEDED);
    }
}

TEST(workers_retire_exactly_at_the_end_of_their_keep_alive, MANUAL_CLOCK, KEEP_ALIVE_CAN_PASS,
    SHRINKS, KEEP_ALIVE > 0) {
    grow_to_peak();
    release_all();
    elapse(KEEP_ALIVE - 1);
    assert_int_equal(STAT(workers), PEAK);
    elapse(1);
    assert_int_equal(STAT(workers), FLOOR);
    assert_int_equal(calls_of(THREAD_STOP), HAS_ON_THREAD_STOP ? PEAK - FLOOR : 0);
}

static int check_it_is_on_the_minute(struct job *job) {
    assert_true(clock_time() == job->starts * MINUTE);
    return 0;
}

TEST(a_day_of_a_one_minute_series_is_1440_runs_each_at_its_due_time, MANUAL_CLOCK, TIMERS) {
    struct job *job = job_doing(check_it_is_on_the_minute, NULL);
    schedule_at_fixed_rate(job, MINUTE, MINUTE);
    elapse(DAY);
    assert_int_equal(job->runs, 1440);
    elapse(SECOND);
    assert_true(pool_get_delay(&job->future) == 59 * SECOND);
    call_off(job);
}

/* So many that the pool sorts them ahead of time. */
TEST(each_of_a_crowd_of_timers_sees_its_exact_due_time, MANUAL_CLOCK, TIMERS, QUEUES(1500)) {
    struct job *first = new_jobs(1500);
    REPEAT (1500)
        first[round].duration = schedule(&first[round], HOUR + round * 7919 % 200 * INT64_C(1237));
    elapse(DAY);
    FOR_EACH (job, first, 1500)
        assert_true(job->runs == 1 && job->started_at == job->duration);
}

static int sleep_by_the_minute(struct job *job) {
    REPEAT (job->value) {
        assert_ok(pool_sleep(MINUTE));
        assert_true(clock_time() == (round + 1) * MINUTE);
    }
    return 0;
}

TEST(calls_that_advance_the_clock_take_turns, MANUAL_CLOCK) {
    struct job *job = job_doing(sleep_by_the_minute, NULL);
    job->value = 4 * 60;
    job->duration = HOUR;
    enqueue(job);
    struct call *advancers[4];
    REPEAT (4)
        advancers[round] = in_background(advance_by_its_duration, job);
    REPEAT (4)
        assert_ok(finish(advancers[round]));
    assert_true(pool_now(pool) == 4 * HOUR);
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
}

TEST(the_clock_can_be_advanced_after_shutdown_and_termination, MANUAL_CLOCK) {
    struct job *job = start(sleeping_job(HOUR));
    pool_shutdown(pool);
    assert_int_equal(pool_await_termination(pool, BRIEFLY), ETIMEDOUT);
    elapse(HOUR);
    assert_true(pool_is_terminated(pool) && state_of(job) == POOL_SUCCEEDED);
    elapse(HOUR);
    assert_true(pool_now(pool) == 2 * HOUR);
}

TEST(destroy_advances_the_clock_until_the_pool_has_terminated, MANUAL_CLOCK) {
    struct job *job = job_doing(sleep_by_the_minute, NULL);
    job->value = 100;
    enqueue(job);
    assert_ok(destroy(NULL));
    pool_is_gone();
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
}

TEST(a_groups_time_limit_follows_the_clock, MANUAL_CLOCK, GROUPS) {
    elapse(DAY);
    pool_group *group = new_group();
    group->time_limit = HOUR;
    struct job *job = enqueue(member(group, sleeping_job(DAY)));
    struct call *waiter = blocked_in(await_its_group, job);
    elapse(HOUR - 1);
    assert_int_equal(state_of(job), POOL_RUNNING);
    elapse(1);
    assert_int_equal(state_of(job), POOL_FAILED);
    assert_int_equal(finish(waiter), ECANCELED);
}

static int wait_an_hour_for_the_other(struct job *job) {
    struct job *other = job->data;
    int64_t began = clock_time();
    assert_int_equal(pool_get(&other->future, 0), ETIMEDOUT);
    assert_int_equal(pool_get(&other->future, HOUR), ETIMEDOUT);
    if (GROUPS)
        assert_int_equal(pool_group_wait(pool, other->group, 1), ETIMEDOUT);
    assert_true(clock_time() == began + HOUR + GROUPS);
    return 0;
}

TEST(a_tasks_time_out_on_its_own_pool_follows_the_manual_clock, MANUAL_CLOCK, RUNS_AT_ONCE(2)) {
    struct job *other = start(member(GROUPS ? new_group() : NULL, stoppable_job()));
    struct job *waiter = start(job_doing(wait_an_hour_for_the_other, other));
    elapse(HOUR - 1);
    assert_int_equal(pool_get(&waiter->future, BRIEFLY), ETIMEDOUT);
    elapse(2);
    assert_int_equal(state_of(waiter), POOL_SUCCEEDED);
    stop_now();
}
