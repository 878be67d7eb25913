/* Tasks with the option `blocking`. */
#include "support/suite.h"

#define HAS_SPARES (BLOCKING && MAX > FRONT && MAX <= THREAD_LIMIT && QUEUES(2))

static struct job *blocking(struct job *job) {
    job->blocks = true;
    return job;
}

/* Returns the first of their jobs. */
static struct job *block_workers(int count) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count) {
        job->held = true;
        start(blocking(job));
    }
    return first;
}

/* Ends these jobs, and waits until their workers have looked for more. */
static void send_to_sleep(struct job *first, int count) {
    FOR_EACH (job, first, count) {
        release(job);
        assert_ok(outcome(job));
    }
    FOR_EACH (job, first, count)
        await_asleep(job->thread);
}

TEST(blocked_workers_are_replaced_up_to_the_maximum, HAS_SPARES) {
    struct job *first = block_workers(MAX);
    struct job *last = enqueue(blocking(new_job()));
    assert_int_equal(STAT(workers), MAX);
    assert_int_equal(STAT(queued), 1);
    release(first);
    assert_ok(outcome(last));
}

TEST(work_that_waits_gets_a_worker_as_another_blocks, HAS_SPARES) {
    struct job *running = occupy();
    enqueue(blocking(held_job()));
    struct job *behind = enqueue(new_job());
    assert_int_equal(STAT(workers), FRONT);
    release(running);
    assert_ok(outcome(behind));
}

TEST(tasks_that_do_not_block_start_no_spare, HAS_SPARES) {
    struct job *job = new_job();
    REPEAT (500)
        result_of(job);
    assert_true(STAT(peak_workers) <= FRONT);
}

TEST(a_spare_takes_nothing_while_core_size_others_compute, HAS_SPARES) {
    struct job *blocked = block_workers(MAX - FRONT);
    struct job *running = occupy();
    struct job *early = fill(1);
    send_to_sleep(blocked, MAX - FRONT);
    struct job *late = fill(1);
    FOR_EACH (job, blocked, MAX - FRONT)
        await_asleep(job->thread);
    assert_int_equal(early->starts + late->starts, 0);
    release(running);
    assert_ran_in_order(early, 2);
}

TEST(a_full_pool_puts_an_idle_spare_to_work, HAS_SPARES, CAN_FILL, PLAIN_POOL) {
    struct job *blocked = block_workers(1);
    occupy();
    send_to_sleep(blocked, 1);
    struct job *first = fill(CAPACITY + 1);
    FOR_EACH (job, first, WORKERS_STAY ? CAPACITY + 1 : 0)
        assert_ok(outcome(job));
    assert_true(STAT(peak_workers) == FRONT + 1 || !WORKERS_STAY);
}

TEST(a_late_pool_puts_an_idle_spare_to_work, HAS_SPARES, MAX_WAIT > 0, MANUAL_CLOCK, RESIZABLE) {
    assert_ok(pool_set_keep_alive(pool, POOL_FOREVER));
    REPEAT (MAX - FRONT)
        start(blocking(sleeping_job(SECOND)));
    REPEAT (FRONT)
        start(sleeping_job(2 * MAX_WAIT));
    struct job *oldest = fill(1);
    elapse(MAX_WAIT);
    assert_int_equal(oldest->starts, 0);
    assert_ok(outcome(fill(1)));
    assert_int_equal(oldest->runs, 1);
    assert_int_equal(STAT(saturated), 0);
    elapse(MAX_WAIT);
}

/* Has the pool learn that such jobs run for nine tenths of `span`. */
static struct job *teach(struct job *job, int64_t span) {
    job->duration = span / 10 * 9;
    start(job);
    elapse(span);
    return job;
}

static int offer_once(struct job *job) {
    return record(job, pool_try_execute(pool, task_of(job), 0));
}

TEST(a_backlog_that_computes_starts_no_thread_and_lets_blocking_tasks_in, HAS_SPARES, MAX_WAIT > 0,
    MANUAL_CLOCK, FRONT == 1, QUEUES(4)) {
    struct job *job = teach(sleeping_job(0), MAX_WAIT / 2);
    assert_ok(offer_once(job));
    AWAIT(job->starts == 2);
    REPEAT (2)
        assert_ok(offer_once(job));
    assert_int_equal(offer_once(job), EAGAIN);
    assert_int_equal(STAT(workers), 1);
    assert_ok(offer_once(blocking(new_job())));
    elapse(2 * MAX_WAIT);
}

TEST(a_submitter_that_waits_for_time_grows_a_pool_whose_workers_get_stuck, HAS_SPARES, MAX_WAIT > 0,
    MANUAL_CLOCK, FRONT == 1, QUEUES(4)) {
    struct job *job = teach(sleeping_job(0), MAX_WAIT / 2);
    job->duration = 10 * MAX_WAIT;
    assert_ok(offer_once(job));
    AWAIT(job->starts == 2);
    REPEAT (2)
        assert_ok(offer_once(job));
    struct call *producer = blocked_in(submit_patiently, new_job());
    assert_int_equal(STAT(workers), 1);
    REPEAT (3)
        elapse(MAX_WAIT);
    AWAIT(STAT(workers) > 1);
    stop_now();
    finish(producer);
}

TEST(a_backlog_that_blocks_is_shared_by_all_threads_and_lets_other_tasks_in, HAS_SPARES,
    MAX_WAIT > 0, MANUAL_CLOCK, MAX == 3, QUEUES(4)) {
    struct job *job = teach(blocking(sleeping_job(0)), MAX_WAIT);
    REPEAT (MAX) {
        assert_ok(offer_once(job));
        AWAIT(job->starts == round + 2);
    }
    REPEAT (MAX)
        assert_ok(offer_once(job));
    assert_int_equal(offer_once(job), EAGAIN);
    assert_ok(offer_once(new_job()));
    elapse(3 * MAX_WAIT);
}

TEST(spares_retire_though_tasks_wait, HAS_SPARES, KEEP_ALIVE_CAN_PASS) {
    struct job *blocked = block_workers(MAX - FRONT);
    struct job *running = new_jobs(FRONT);
    FOR_EACH (job, running, FRONT) {
        job->body = stoppable_job()->body;
        start(job);
    }
    struct job *waiting = fill(1);
    FOR_EACH (job, blocked, MAX - FRONT)
        release(job);
    elapse(KEEP_ALIVE);
    AWAIT(STAT(workers) == FRONT);
    assert_int_equal(waiting->starts, 0);
    stop_now();
}

static int wait_and_hand_in(struct job *job) {
    wait_at_gate(job);
    return execute(job->data);
}

TEST(a_retired_spares_queue_is_given_back_once_others_have_emptied_it, HAS_SPARES, STEALING_QUEUE,
    KEEP_ALIVE_CAN_PASS) {
    struct job *left = new_job();
    struct job *spare = start(blocking(job_doing(wait_and_hand_in, left)));
    struct job *running = occupy();
    long before = bytes_held();
    release(spare);
    assert_ok(outcome(spare));
    elapse(KEEP_ALIVE);
    AWAIT(threads_running() == FRONT);
    assert_int_equal(left->starts, 0);
    assert_true(bytes_held() > before);
    release(running);
    AWAIT(left->runs == 1 && bytes_held() <= before);
}

TEST(a_timer_that_comes_due_gets_a_spare, HAS_SPARES, TIMERS, MANUAL_CLOCK) {
    struct job *timer = new_job();
    int64_t due = schedule(timer, HOUR);
    REPEAT (FRONT)
        start(blocking(sleeping_job(2 * HOUR)));
    elapse(2 * HOUR);
    assert_true(timer->runs == 1 && timer->started_at == due);
}

TEST(a_due_timer_waits_while_core_size_workers_compute, HAS_SPARES, TIMERS, MANUAL_CLOCK) {
    start(blocking(sleeping_job(SECOND)));
    REPEAT (FRONT)
        start(sleeping_job(3 * SECOND));
    struct job *timer = new_job();
    schedule(timer, 2 * SECOND);
    elapse(HOUR);
    assert_true(timer->runs == 1 && timer->started_at == 3 * SECOND);
}

static int wait_for_the_other(struct job *job) {
    wait_at_gate(job);
    return outcome(job->data);
}

TEST(a_spare_runs_what_all_computing_workers_wait_for, HAS_SPARES) {
    struct job *blocked = block_workers(1);
    struct job *awaited = new_job();
    struct job *waiters = new_jobs(FRONT);
    FOR_EACH (job, waiters, FRONT) {
        job->body = wait_for_the_other;
        job->data = awaited;
        start(job);
    }
    send_to_sleep(blocked, 1);
    enqueue(awaited);
    FOR_EACH (job, waiters, FRONT)
        release(job);
    FOR_EACH (job, waiters, FRONT)
        assert_ok(outcome(job));
}

static int fork_all_that_block(struct job *job) {
    FOR_EACH (fork, job->data, MAX) {
        record(fork, 0);
        fork->held = true;
        pool_fork(&fork->future, task_of(blocking(fork)));
    }
    for (int i = MAX - 1; i >= 0; i--)
        assert_ok(pool_join(&((struct job *)job->data)[i].future));
    return 0;
}

TEST(forks_that_block_get_spares_too, HAS_SPARES, STEALING_QUEUE) {
    struct job *forks = new_jobs(MAX);
    enqueue(job_doing(fork_all_that_block, forks));
    FOR_EACH (fork, forks, MAX)
        AWAIT(fork->starts == 1);
}
