/* What a saturated pool does with one more task. */
#include "support/suite.h"

static void assert_saturated_once(struct job *job) {
    assert_int_equal(STAT(saturated), 1);
    assert_int_equal(job->saturations, HAS_ON_SATURATED);
}

TEST(abort_refuses_the_task_and_changes_nothing, SATURABLE, ABORT_POLICY) {
    saturate();
    struct job *job = new_job();
    assert_int_equal(submit(job), EAGAIN);
    assert_untouched(job);
    assert_saturated_once(job);
    assert_int_equal(execute(job), EAGAIN);
    assert_int_equal(STAT(rejected), 2);
    assert_int_equal(STAT(accepted), PEAK + CAPACITY);
    assert_int_equal(STAT(queued), CAPACITY);
}

TEST(a_refused_task_may_be_handed_in_again, SATURABLE, ABORT_POLICY) {
    saturate();
    struct job *job = new_job();
    assert_int_equal(submit(job), EAGAIN);
    release_all();
    assert_ok(await_idle(NULL));
    assert_ok(submit(job));
    assert_ok(outcome(job));
}

TEST(caller_runs_finishes_the_task_on_the_submitter, SATURABLE, CALLER_RUNS_POLICY) {
    saturate();
    struct job *job = new_job();
    assert_ok(submit(job));
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_int_equal(job->future.result.work, job->value);
    assert_int_equal(job->thread, thread_id());
    assert_int_equal(job->worker, -1);
    assert_saturated_once(job);
    assert_ptr_equal(pool_current(), NULL);
}

TEST(a_caller_run_task_meets_the_hooks_and_counters, SATURABLE, CALLER_RUNS_POLICY) {
    saturate();
    struct job *job = failing_job();
    assert_ok(execute(job));
    assert_ok(submit(job));
    assert_int_equal(outcome(job), EIO);
    assert_int_equal(job->befores, 2 * HAS_BEFORE_TASK);
    assert_int_equal(job->failures, 2 * HAS_ON_FAILURE);
    assert_int_equal(job->afters, 2 * HAS_AFTER_TASK);
    assert_int_equal(STAT(accepted), PEAK + CAPACITY + 2);
    assert_int_equal(STAT(completed), 2);
    assert_int_equal(STAT(failed), 2);
    assert_int_equal(STAT(rejected), 0);
}

TEST(idleness_and_termination_wait_for_a_caller_run_task, SATURABLE, CALLER_RUNS_POLICY) {
    struct crowd crowd = saturate();
    struct job *job = held_job();
    struct call *caller = in_background(submit, job);
    AWAIT(job->starts == 1);
    FOR_EACH (other, crowd.running, PEAK + CAPACITY)
        release(other);
    AWAIT(STAT(completed) == PEAK + CAPACITY);
    assert_int_equal(pool_await_idle(pool, BRIEFLY), ETIMEDOUT);
    pool_shutdown(pool);
    assert_int_equal(pool_await_termination(pool, BRIEFLY), ETIMEDOUT);
    release(job);
    assert_ok(await_termination(NULL));
    assert_int_equal(state_of(job), POOL_SUCCEEDED);
    assert_ok(finish(caller));
}

TEST(a_caller_run_task_can_be_asked_to_stop, SATURABLE, CALLER_RUNS_POLICY) {
    saturate();
    struct job *cancelled = stoppable_job();
    struct job *stopped = stoppable_job();
    struct call *first = in_background(submit, cancelled);
    struct call *second = in_background(execute, stopped);
    AWAIT(cancelled->starts + stopped->starts == 2);
    assert_int_equal(pool_cancel(&cancelled->future, true), EBUSY);
    assert_ok(finish(first));
    assert_int_equal(stopped->runs, 0);
    stop_now();
    assert_ok(finish(second));
}

TEST(discard_drops_the_new_task_and_reports_success, SATURABLE, DISCARD_POLICY) {
    saturate();
    struct job *job = new_job();
    assert_ok(submit(job));
    assert_dropped(job);
    assert_saturated_once(job);
    assert_ok(execute(job));
    assert_int_equal(job->drops, 2);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(STAT(dropped), 2);
    assert_int_equal(STAT(rejected), 0);
}

TEST(discard_oldest_drops_the_head_and_puts_the_new_task_last, SATURABLE, DISCARD_OLDEST_POLICY) {
    struct crowd crowd = saturate();
    struct call *waiter = blocked_in(outcome, crowd.waiting);
    struct job *job = new_job();
    assert_ok(submit(job));
    assert_dropped(crowd.waiting);
    assert_int_equal(finish(waiter), ECANCELED);
    assert_saturated_once(job);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(STAT(dropped), 1);
    release(crowd.running);
    assert_ok(outcome(job));
    assert_ran_in_order(crowd.waiting + 1, CAPACITY - 1);
    assert_true(CAPACITY == 1 || crowd.waiting[CAPACITY - 1].turn < job->turn);
}

static int steal_the_freed_place(struct job *job) {
    return record(job->data, pool_try_execute(pool, task_of(job->data), 0));
}

TEST(discard_oldest_gets_its_task_in_though_another_wants_the_freed_place, SATURABLE,
    DISCARD_OLDEST_POLICY) {
    struct crowd crowd = saturate();
    struct job *rival = new_job();
    crowd.waiting->on_drop = steal_the_freed_place;
    crowd.waiting->data = rival;
    struct job *job = new_job();
    assert_ok(submit(job));
    assert_int_equal(STAT(dropped), 1 + rival->taken);
    assert_int_equal(STAT(active), PEAK);
    release_all();
    assert_ok(outcome(job));
}

TEST(discard_oldest_passes_over_a_cancelled_head, SATURABLE, DISCARD_OLDEST_POLICY) {
    struct crowd crowd = saturate();
    assert_ok(pool_cancel(&crowd.waiting->future, false));
    assert_ok(submit(new_job()));
    assert_dropped(crowd.waiting);
    assert_int_equal(STAT(dropped), 1);
}

TEST(block_waits_for_room, SATURABLE, BLOCK_POLICY) {
    struct crowd crowd = saturate();
    struct job *job = new_job();
    struct call *producer = blocked_in(submit, job);
    assert_int_equal(STAT(queued), CAPACITY);
    release(crowd.running);
    assert_ok(finish(producer));
    release_all();
    assert_ok(outcome(job));
    assert_true(job->worker >= 0);
    assert_saturated_once(job);
}

TEST(every_blocked_producer_gets_its_turn, SATURABLE, BLOCK_POLICY) {
    struct crowd crowd = saturate();
    struct job *job = new_job();
    struct call *producers[3];
    REPEAT (3)
        producers[round] = blocked_in(execute, job);
    release(crowd.running);
    REPEAT (3)
        assert_ok(finish(producers[round]));
    release_all();
    AWAIT(job->runs == 3);
}

/* Saturates the pool, then lets a worker make the call for `child`. Returns its status. */
static int from_a_worker_of_the_full_pool(job_action *call, struct job *child) {
    struct job *parent = saturate().running;
    parent->body = call;
    parent->data = child;
    release(parent);
    assert_ok(outcome(parent));
    return parent->future.result.work;
}

static int submit_child(struct job *job) {
    return submit(job->data);
}

TEST(under_block_a_worker_runs_what_its_own_full_queue_cannot_take, SATURABLE, BLOCK_POLICY,
    MAX > 1, PLAIN_POOL) {
    struct job *child = new_job();
    assert_ok(from_a_worker_of_the_full_pool(submit_child, child));
    assert_int_equal(state_of(child), POOL_SUCCEEDED);
    assert_true(child->worker >= 0);
}

TEST(under_block_a_sole_or_timer_worker_is_told_of_the_deadlock, SATURABLE, BLOCK_POLICY,
    MAX == 1 || DELAY_QUEUE) {
    struct job *child = new_job();
    assert_int_equal(from_a_worker_of_the_full_pool(submit_child, child), EDEADLK);
    assert_untouched(child);
}

static int try_child_forever(struct job *job) {
    return pool_try_execute(pool, task_of(job->data), POOL_FOREVER);
}

TEST(an_endless_try_by_a_sole_worker_on_its_full_queue_is_a_deadlock, SATURABLE, MAX == 1) {
    assert_int_equal(from_a_worker_of_the_full_pool(try_child_forever, new_job()), EDEADLK);
}

TEST(a_try_call_gives_up_after_its_time_out_and_meets_no_policy, SATURABLE) {
    saturate();
    struct job *job = new_job();
    assert_times_out(pool_try_execute(pool, task_of(job), timeout), EAGAIN);
    assert_times_out(pool_try_submit(pool, &job->future, task_of(job), timeout), EAGAIN);
    assert_untouched(job);
    assert_int_equal(job->saturations, 0);
    assert_int_equal(STAT(saturated), 0);
    assert_int_equal(STAT(rejected), 8);
    assert_int_equal(STAT(dropped), 0);
}

static int try_for_an_hour(struct job *job) {
    return record(job, pool_try_submit(pool, &job->future, task_of(job), HOUR));
}

TEST(a_try_call_takes_the_room_that_appears, SATURABLE) {
    struct crowd crowd = saturate();
    struct job *job = new_job();
    struct call *producer = blocked_in(try_for_an_hour, job);
    release(crowd.running);
    assert_ok(finish(producer));
    release_all();
    assert_ok(outcome(job));
}

static void assert_producers_wake_at(void (*shut_down)(pool_executor *)) {
    saturate();
    struct job *jobs = new_jobs(3);
    struct call *producers[3];
    REPEAT (3)
        producers[round] =
            blocked_in(BLOCK_POLICY && round ? submit : try_for_an_hour, jobs + round);
    shut_down(pool);
    REPEAT (3) {
        assert_int_equal(finish(producers[round]), ESHUTDOWN);
        assert_untouched(&jobs[round]);
    }
}

static void shut_down_now(pool_executor *executor) {
    pool_shutdown_now(executor, NULL, 0);
}

TEST(blocked_producers_wake_at_shutdown, SATURABLE) {
    assert_producers_wake_at(pool_shutdown);
}

TEST(blocked_producers_wake_at_shutdown_now, SATURABLE) {
    assert_producers_wake_at(shut_down_now);
}

TEST(after_shutdown_a_full_pool_applies_no_policy, SATURABLE) {
    saturate();
    pool_shutdown(pool);
    struct job *job = new_job();
    assert_int_equal(submit(job), ESHUTDOWN);
    assert_untouched(job);
    assert_int_equal(STAT(queued), CAPACITY);
    assert_int_equal(STAT(saturated), 0);
}
