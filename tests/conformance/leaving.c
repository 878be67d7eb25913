/* Work that comes while a retiring worker is in on_thread_stop. */
#include "support/suite.h"

#define LEAVES_SOON (HAS_ON_THREAD_STOP && FLOOR == 0 && KEEP_ALIVE_IS_SHORT && STARTS_LAZILY)

static struct job *exit_gate;

static int wait_at_the_exit(struct job *job) {
    (void)job;
    exit_gate->starts++;
    wait_at_gate(exit_gate);
    return 0;
}

static void hold_in_on_thread_stop(int workers) {
    exit_gate = new_job();
    set_probe(THREAD_STOP, wait_at_the_exit);
    FOR_EACH (job, hold_workers(workers), workers)
        release(job);
    AWAIT(exit_gate->starts == workers);
}

TEST(a_task_that_needs_a_leaving_workers_index_runs_once_it_is_free, LEAVES_SOON, FRONT == MAX,
    MAX <= THREAD_LIMIT) {
    hold_in_on_thread_stop(MAX);
    struct job *job = new_job();
    struct call *producer = (HANDOFF_QUEUE ? blocked_in : in_background)(submit, job);
    AWAIT(HANDOFF_QUEUE || producer->returned);
    assert_int_equal(job->starts, 0);
    release(exit_gate);
    assert_ok(finish(producer));
    assert_ok(outcome(job));
    assert_int_equal(STAT(saturated), 0);
}

TEST(tasks_dropped_for_want_of_a_thread_do_not_make_the_pool_grow_later, LEAVES_SOON, THREADS_FIRST,
    QUEUES(3), CORE <= 1) {
    hold_in_on_thread_stop(1);
    fail_requests_from(THREADS, 1);
    struct job *stranded = fill(3);
    release(exit_gate);
    FOR_EACH (job, stranded, 3)
        assert_int_equal(outcome(job), ECANCELED);
    assert_true(stop_failing());
    REPEAT (10)
        assert_ok(outcome(enqueue(new_job())));
    assert_int_equal(STAT(peak_workers), 1);
}

TEST(a_worker_that_retires_beside_a_distant_timer_is_not_replaced, LEAVES_SOON, DELAY_QUEUE,
    CORE > 1, QUEUES(CORE)) {
    long started = threads_started();
    FOR_EACH (job, new_jobs(CORE), CORE)
        schedule(job, HOUR);
    AWAIT(threads_running() == 1);
    assert_true(threads_started() - started <= CORE);
    assert_int_equal(stop_now(), CORE);
}
