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

static struct job *entrance;

static int fail_at_the_entrance(struct job *job) {
    (void)job;
    entrance->starts++;
    wait_at_gate(entrance);
    return 1;
}

TEST(the_pool_terminates_though_a_leaving_workers_successor_fails_after_a_shutdown, LEAVES_SOON,
    HAS_ON_THREAD_START, QUEUES(1), MAX == 1 || RESIZABLE) {
    if (MAX > 1)
        assert_ok(pool_resize(pool, CORE > 0, 1));
    hold_in_on_thread_stop(1);
    entrance = new_job();
    set_probe(THREAD_START, fail_at_the_entrance);
    enqueue(new_job());
    release(exit_gate);
    AWAIT(entrance->starts == 1);
    assert_int_equal(stop_now(), 1);
    release(entrance);
    assert_ok(await_termination(NULL));
}

TEST(a_worker_that_retires_beside_a_distant_timer_is_not_replaced, LEAVES_SOON, TIMERS, CORE > 1,
    QUEUES(CORE)) {
    long started = threads_started();
    FOR_EACH (job, new_jobs(CORE), CORE)
        schedule(job, HOUR);
    AWAIT(threads_running() == 1);
    assert_true(threads_started() - started <= CORE);
    assert_int_equal(stop_now(), CORE);
}

TEST(retired_threads_are_joined_long_before_destroy, SHRINKS, !MANUAL_CLOCK, KEEP_ALIVE_IS_SHORT,
    PEAK - FLOOR > 1) {
    grow_to_peak();
    release_all();
    AWAIT(threads_unjoined() <= FLOOR + 1);
}

#if ON_POSIX
static pthread_key_t exit_key;

/* As it ends, the thread waits at the gate of the job `data`. */
static int leave_a_slow_destructor(struct job *job) {
    return pthread_setspecific(exit_key, job->data);
}

static void wait_in_a_destructor(void *gate) {
    ((struct job *)gate)->starts++;
    wait_at_gate(gate);
}

static void submit_in_a_destructor(void *job) {
    set_probe(THREAD_START, NULL);
    assert_ok(submit(job));
}

static struct job *last_word;

static int leave_a_destructor_and_fail(struct job *job) {
    (void)job;
    return pthread_setspecific(exit_key, last_word) + 1;
}

TEST(a_thread_whose_start_hook_has_failed_may_submit_from_a_destructor, HAS_ON_THREAD_START,
    STARTS_LAZILY, QUEUES(1)) {
    assert_ok(pthread_key_create(&exit_key, submit_in_a_destructor));
    last_word = new_job();
    set_probe(THREAD_START, leave_a_destructor_and_fail);
    submit(new_job());
    assert_ok(outcome(last_word));
}

/* Fills the pool with tasks that leave such a destructor, and returns its gate. */
static struct job *hold_workers_with_destructors(void) {
    assert_ok(pthread_key_create(&exit_key, wait_in_a_destructor));
    struct job *gate = new_job();
    grow_to_peak();
    FOR_EACH (job, gate + 1, new_jobs(0) - gate - 1) {
        job->body = leave_a_slow_destructor;
        job->data = gate;
    }
    return gate;
}

static void release_all_but(struct job *gate) {
    FOR_EACH (job, gate + 1, new_jobs(0) - gate - 1)
        release(job);
}

TEST(at_shutdown_all_workers_end_side_by_side, PEAK > 1, PEAK <= THREAD_LIMIT) {
    struct job *gate = hold_workers_with_destructors();
    pool_shutdown(pool);
    release_all_but(gate);
    AWAIT(gate->starts == PEAK);
    close_pool();
    assert_ok(pthread_key_delete(exit_key));
}

TEST(workers_retire_side_by_side_but_for_one_that_joins_them, SHRINKS, !MANUAL_CLOCK,
    KEEP_ALIVE_IS_SHORT, PEAK - FLOOR > 2) {
    struct job *gate = hold_workers_with_destructors();
    release_all_but(gate);
    AWAIT(gate->starts >= PEAK - FLOOR - 1);
    close_pool();
    assert_ok(pthread_key_delete(exit_key));
}

TEST(threads_that_are_slow_to_end_do_not_pile_up, FLOOR == 0, !MANUAL_CLOCK,
    KEEP_ALIVE <= 5 * MILLISECOND, MAX <= 8) {
    struct job *gate = hold_workers_with_destructors();
    release_all_but(gate);
    struct job *job = job_doing(leave_a_slow_destructor, gate);
    REPEAT (2 * MAX + 2) {
        let_time_pass(KEEP_ALIVE + MILLISECOND);
        record(job, pool_try_execute(pool, task_of(job), 0));
        assert_true(threads_unjoined() <= 2 * MAX + 1);
    }
    close_pool();
    assert_ok(pthread_key_delete(exit_key));
}
#endif
