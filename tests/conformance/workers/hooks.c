/* The seven hooks. */
#include "support/suite.h"

#define HAS_TASK_HOOKS (HAS_BEFORE_TASK || HAS_AFTER_TASK || HAS_ON_FAILURE)

static int check_before(struct job *job) {
    assert_int_equal(job->starts, 0);
    assert_int_equal(STAT(active), 1);
    assert_true(pool_worker_index() >= 0);
    return 0;
}

static int check_after_the_body(struct job *job) {
    assert_int_equal(job->runs, 1);
    assert_int_equal(job->afters, 0);
    assert_int_equal(job->thread, thread_id());
    assert_int_equal(STAT(active), 1);
    assert_int_equal(state_of(job), POOL_RUNNING);
    return 0;
}

TEST(the_order_is_before_task_body_on_failure_after_task_done, HAS_TASK_HOOKS) {
    set_probe(BEFORE, check_before);
    set_probe(FAILURE, check_after_the_body);
    set_probe(AFTER, check_after_the_body);
    struct job *job = enqueue(failing_job());
    assert_int_equal(outcome(job), EIO);
    assert_int_equal(job->befores, HAS_BEFORE_TASK);
    assert_int_equal(job->failures, HAS_ON_FAILURE);
    assert_int_equal(job->afters, HAS_AFTER_TASK);
}

TEST(on_failure_sees_every_failure_with_or_without_a_future_and_no_success, HAS_ON_FAILURE) {
    struct job *failing = enqueue(failing_job());
    struct job *succeeding = enqueue(new_job());
    assert_ok(record(failing, pool_try_execute(pool, task_of(failing), POOL_FOREVER)));
    assert_ok(await_idle(NULL));
    assert_int_equal(failing->failures, 2);
    assert_int_equal(succeeding->failures, 0);
}

TEST(a_dropped_task_meets_no_hook, HAS_TASK_HOOKS, QUEUES(1)) {
    occupy();
    struct job *job = enqueue(failing_job());
    stop_now();
    assert_dropped(job);
    assert_int_equal(job->befores + job->failures + job->afters, 0);
}

static int submitter;

static int check_saturated(struct job *job) {
    assert_int_equal(thread_id(), submitter);
    assert_int_equal(job->starts + job->drops, 0);
    assert_int_equal(STAT(queued), CAPACITY);
    release_all();
    return 0;
}

TEST(on_saturated_runs_on_the_submitter_before_the_policy, HAS_ON_SATURATED, SATURABLE) {
    saturate();
    submitter = thread_id();
    set_probe(SATURATED, check_saturated);
    struct job *job = new_job();
    execute(job);
    assert_int_equal(job->saturations, 1);
}

/* Plain, as a user's per-worker state would be. */
static int owner_of_index[THREAD_LIMIT];

static int claim_index(struct job *job) {
    (void)job;
    assert_true(pool_worker_index() >= 0 && pool_worker_index() < MAX);
    assert_int_equal(owner_of_index[pool_worker_index()], 0);
    owner_of_index[pool_worker_index()] = thread_id();
    return 0;
}

static int check_index(struct job *job) {
    (void)job;
    assert_int_equal(owner_of_index[pool_worker_index()], thread_id());
    return 0;
}

static int give_up_index(struct job *job) {
    check_index(job);
    /* Slow to leave, so that a successor that does not wait for the index is seen. */
    let_time_pass(MILLISECOND / 4);
    owner_of_index[pool_worker_index()] = 0;
    return 0;
}

TEST(a_worker_owns_its_index_from_on_thread_start_through_on_thread_stop, HAS_ON_THREAD_START,
    HAS_ON_THREAD_STOP) {
    close_pool();
    set_probe(THREAD_START, claim_index);
    set_probe(THREAD_STOP, give_up_index);
    long started = threads_started();
    set_up();
    struct job *job = job_doing(check_index, NULL);
    REPEAT (30) {
        for (int i = 0; i < ABREAST; i++)
            assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
        assert_ok(await_idle(NULL));
        if (KEEP_ALIVE <= MILLISECOND)
            let_time_pass(KEEP_ALIVE);
    }
    terminate();
    assert_int_equal(calls_of(THREAD_START), threads_started() - started);
    assert_int_equal(calls_of(THREAD_STOP), calls_of(THREAD_START));
}

TEST(each_worker_calls_on_thread_stop_before_the_pool_terminates, HAS_ON_THREAD_STOP) {
    close_pool();
    long started = threads_started();
    set_up();
    hold_workers(ABREAST);
    release_all();
    terminate();
    assert_int_equal(calls_of(THREAD_STOP), threads_started() - started);
}

static struct job *turnstile;

static int wait_at_turnstile(struct job *job) {
    (void)job;
    turnstile->starts++;
    wait_at_gate(turnstile);
    return 0;
}

TEST(with_no_worker_alive_the_starter_waits_for_on_thread_start, HAS_ON_THREAD_START,
    STARTS_LAZILY) {
    turnstile = new_job();
    set_probe(THREAD_START, wait_at_turnstile);
    struct job *job = new_job();
    struct call *starter = in_background(submit, job);
    AWAIT(turnstile->starts == 1);
    assert_blocked(starter);
    assert_int_equal(job->starts, 0);
    release(turnstile);
    assert_ok(finish(starter));
    assert_ok(outcome(job));
}

#define STARTS_A_SECOND (HAS_ON_THREAD_START && !PRESTART && FRONT > 1)

static int fail_after_the_turnstile(struct job *job) {
    return wait_at_turnstile(job) + 1;
}

/* Beside a held worker, which this returns, the job starts another that stays in its hook. */
static struct job *start_a_second_worker(job_action *hook, job_action *hand_in, struct job *job) {
    struct job *running = hold_workers(1);
    turnstile = new_job();
    set_probe(THREAD_START, hook);
    assert_ok(hand_in(job));
    AWAIT(turnstile->starts == 1);
    return running;
}

TEST(beside_a_live_worker_a_hand_in_does_not_wait_for_on_thread_start, STARTS_A_SECOND) {
    struct job *job = new_job();
    start_a_second_worker(wait_at_turnstile, submit, job);
    assert_int_equal(job->starts, 0);
    release(turnstile);
    assert_ok(outcome(job));
}

TEST(if_that_hook_fails_the_task_waits_for_the_live_worker, STARTS_A_SECOND) {
    REPEAT (2) {
        struct job *job = member(GROUPS ? new_group() : NULL, new_job());
        struct job *running =
            start_a_second_worker(fail_after_the_turnstile, round ? execute : submit, job);
        release(turnstile);
        AWAIT(STAT(workers) == 1);
        assert_int_equal(STAT(queued), 1);
        assert_int_equal(STAT(accepted), 2);
        release(running);
        assert_ok(GROUPS ? await_its_group(job) : await_idle(NULL));
        assert_int_equal(job->runs, 1);
        assert_int_equal(job->thread, running->thread);
        reopen_pool();
    }
}

TEST(if_that_hook_fails_an_earlier_wait_still_ends_at_the_time_limit, STARTS_A_SECOND, GROUPS,
    !MANUAL_CLOCK) {
    struct job *job = member(new_group(), new_job());
    job->group->time_limit = 10 * BRIEFLY;
    struct job *running = start_a_second_worker(fail_after_the_turnstile, submit, job);
    struct call *getter = in_background(outcome, job);
    AWAIT(getter->thread != 0);
    let_time_pass(BRIEFLY); /* it may not sleep, since the limit may have passed */
    release(turnstile);
    assert_int_equal(finish(getter), ECANCELED);
    assert_dropped(job);
    release(running);
}

TEST(the_last_live_worker_stays_until_that_hook_has_returned, STARTS_A_SECOND) {
    REPEAT (2) {
        struct job *job = new_job();
        struct job *running = start_a_second_worker(fail_after_the_turnstile, submit, job);
        if (round)
            pool_shutdown(pool);
        release(running);
        assert_ok(outcome(running));
        let_time_pass(LESSER(2 * KEEP_ALIVE, 10 * MILLISECOND));
        await_workers_asleep();
        release(turnstile);
        assert_ok(outcome(job));
        assert_int_equal(job->thread, running->thread);
        reopen_pool();
    }
}

TEST(shutdown_now_drops_the_task_of_a_hook_that_then_fails, STARTS_A_SECOND) {
    struct job *job = new_job();
    start_a_second_worker(fail_after_the_turnstile, submit, job);
    stop_now();
    release(turnstile);
    assert_int_equal(outcome(job), ECANCELED);
    assert_dropped(job);
}

TEST(hooks_that_keep_failing_let_only_so_many_tasks_wait_beyond_the_capacity, HAS_ON_THREAD_START,
    SATURABLE, PEAK > 1, !PRESTART) {
    hold_workers(1);
    set_probe(THREAD_START, refuse_to_start);
    struct job *job = new_job();
    REPEAT (CAPACITY + 4 * PEAK) {
        record(job, pool_try_execute(pool, task_of(job), 0));
        AWAIT(STAT(workers) == 1);
    }
    assert_int_equal(STAT(queued), CAPACITY + !DELAY_QUEUE);
    int attempts = calls_of(THREAD_START);
    struct call *producer = blocked_in(submit_patiently, new_job());
    AWAIT(STAT(workers) == 1);
    assert_true(calls_of(THREAD_START) <= attempts + 1);
    set_probe(THREAD_START, NULL); /* the live worker may retire before the producer wakes */
    release_all();
    assert_ok(finish(producer));
}

TEST(a_failing_start_hook_is_a_thread_that_could_not_start, HAS_ON_THREAD_START, STARTS_LAZILY) {
    set_probe(THREAD_START, refuse_to_start);
    struct job *job = new_job();
    assert_int_equal(submit(job), EAGAIN);
    assert_untouched(job);
    assert_int_equal(pool_prestart(pool), CORE > 0 ? EAGAIN : 0);
    assert_int_equal(STAT(workers) + STAT(peak_workers), 0);
    assert_int_equal(calls_of(THREAD_STOP), 0);
    set_probe(THREAD_START, NULL);
    assert_ok(outcome(enqueue(job)));
}

static int refuse_the_last_core_worker(struct job *job) {
    (void)job;
    return pool_worker_index() == CORE - 1;
}

TEST(a_failing_start_hook_undoes_a_prestarting_create, HAS_ON_THREAD_START, !STARTS_LAZILY) {
    close_pool();
    set_probe(THREAD_START, refuse_the_last_core_worker);
    pool_executor *created;
    assert_int_equal(create_pool(&created), EAGAIN);
    assert_int_equal(calls_of(THREAD_STOP), HAS_ON_THREAD_STOP ? CORE - 1 : 0);
}

static int check_terminated(struct job *job) {
    assert_true(pool_is_shutdown(pool));
    assert_false(pool_is_terminated(pool));
    assert_int_equal(STAT(completed), 1);
    assert_true(!HAS_ON_THREAD_START || !HAS_ON_THREAD_STOP ||
        calls_of(THREAD_STOP) == calls_of(THREAD_START));
    return wait_at_turnstile(job);
}

TEST(on_terminated_runs_once_after_the_last_task_and_before_waiters_wake, HAS_ON_TERMINATED) {
    turnstile = new_job();
    set_probe(TERMINATED, check_terminated);
    struct job *job = hold_workers(1);
    pool_shutdown(pool);
    release(job);
    AWAIT(turnstile->starts == 1);
    assert_int_equal(pool_await_termination(pool, BRIEFLY), ETIMEDOUT);
    release(turnstile);
    assert_ok(await_termination(NULL));
    stop_now();
    assert_ok(destroy(NULL));
    pool_is_gone();
    assert_int_equal(calls_of(TERMINATED), 1);
}

static int check_on_the_submitter(struct job *job) {
    (void)job;
    assert_int_equal(thread_id(), submitter);
    return 0;
}

TEST(with_no_workers_on_terminated_runs_in_the_shutdown_call, HAS_ON_TERMINATED, STARTS_LAZILY) {
    submitter = thread_id();
    set_probe(TERMINATED, check_on_the_submitter);
    pool_shutdown(pool);
    assert_int_equal(calls_of(TERMINATED), 1);
}
