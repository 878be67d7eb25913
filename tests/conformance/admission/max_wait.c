/* A pool that is full while a new task would wait too long. */
#include "support/suite.h"

#define CAN_BE_LATE (MAX_WAIT > 0 && MANUAL_CLOCK && QUEUES(4) && PEAK == MAX)
#define STUCK (10 * MAX_WAIT)

static int try_once(struct job *job) {
    return record(job, pool_try_execute(pool, task_of(job), 0));
}

static struct job *stick_workers(int count) {
    struct job *first = start(sleeping_job(STUCK));
    REPEAT (count - 1)
        start(sleeping_job(STUCK));
    return first;
}

/* Leaves all workers stuck, and returns the task that has waited too long for them. */
static struct job *make_late(void) {
    stick_workers(FRONT);
    struct job *oldest = fill(1);
    elapse(MAX_WAIT);
    if (MAX > FRONT)
        stick_workers(MAX - FRONT);
    return oldest;
}

TEST(stuck_workers_make_it_full_once_the_oldest_has_waited_max_wait, CAN_BE_LATE) {
    stick_workers(FRONT);
    fill(1);
    elapse(MAX_WAIT - 1);
    assert_ok(try_once(new_job()));
    assert_int_equal(STAT(workers), FRONT);
    elapse(1);
    REPEAT (MAX - FRONT)
        stick_workers(1);
    assert_int_equal(try_once(new_job()), EAGAIN);
    assert_int_equal(STAT(workers), MAX);
    elapse(STUCK);
    assert_int_equal(STAT(dropped), 0);
}

TEST(a_late_pool_applies_its_policy, CAN_BE_LATE, !BLOCK_POLICY) {
    make_late();
    struct job *job = new_job();
    assert_int_equal(submit(job), ABORT_POLICY ? EAGAIN : 0);
    assert_int_equal(job->runs, CALLER_RUNS_POLICY);
    assert_int_equal(job->drops, DISCARD_POLICY);
    assert_int_equal(STAT(saturated), 1);
    pool_shutdown(pool);
    assert_int_equal(execute(new_job()), ESHUTDOWN);
    elapse(STUCK);
}

TEST(with_an_empty_queue_it_is_never_late, CAN_BE_LATE) {
    assert_ok(pool_cancel(&make_late()->future, false));
    assert_ok(try_once(new_job()));
    elapse(STUCK);
    /* By now a single task seems too much for the queue. */
    REPEAT (FRONT + 1)
        assert_ok(try_once(sleeping_job(STUCK)));
    elapse(2 * STUCK);
}

TEST(a_burst_is_taken_only_as_far_as_recent_runs_fit_in_max_wait, CAN_BE_LATE, FRONT == MAX,
    QUEUES(5 * FRONT)) {
    struct job *job = sleeping_job(MAX_WAIT / 4);
    assert_ok(try_once(job));
    elapse(MAX_WAIT);
    REPEAT (FRONT)
        start(sleeping_job(MAX_WAIT / 4));
    REPEAT (4 * FRONT + 1)
        assert_ok(try_once(job));
    assert_int_equal(try_once(job), EAGAIN);
    elapse(STUCK);
}

/* All workers but one are stuck, and that one has other work for half of max_wait. */
static void assert_next_run_is_timed_alone(void) {
    struct job *job = enqueue(sleeping_job(MAX_WAIT / 4));
    elapse(MAX_WAIT);
    assert_int_equal(job->runs, 1);
    stick_workers(1);
    REPEAT (4 * FRONT + 1)
        assert_ok(try_once(job));
    assert_int_equal(try_once(job), EAGAIN);
    elapse(2 * STUCK);
}

static int sleep_through_piece(struct loop *loop, const struct piece *piece) {
    (void)loop;
    (void)piece;
    return pool_sleep(MAX_WAIT / 2);
}

TEST(help_with_a_loop_is_no_part_of_the_next_run, CAN_BE_LATE, HELPED_LOOPS, !LEAVES_LOOPS,
    FRONT == MAX, QUEUES(5 * FRONT)) {
    stick_workers(FRONT - 1);
    struct loop *loop = new_loop(2, 1, sleep_through_piece);
    struct call *call = blocked_in(run_its_loop, job_running(loop));
    await_pieces(loop, 2);
    assert_next_run_is_timed_alone();
    assert_ok(finish(call));
}

static int fork_and_stick(struct job *job) {
    struct job *fork = job->data;
    record(fork, 0);
    pool_fork(&fork->future, task_of(fork));
    assert_ok(pool_sleep(STUCK));
    return pool_join(&fork->future);
}

TEST(a_stolen_fork_is_no_part_of_the_next_run, CAN_BE_LATE, STEALING_QUEUE, FRONT > 2,
    FRONT == MAX) {
    stick_workers(FRONT - 2);
    struct job *fork = sleeping_job(MAX_WAIT / 2);
    start(job_doing(fork_and_stick, fork));
    AWAIT(fork->starts == 1);
    assert_next_run_is_timed_alone();
}

TEST(submitters_that_wait_go_on_once_it_is_no_longer_late, CAN_BE_LATE) {
    struct job *oldest = make_late();
    struct call *first = blocked_in(BLOCK_POLICY ? submit : submit_patiently, new_job());
    struct call *second = blocked_in(submit_patiently, new_job());
    assert_ok(pool_cancel(&oldest->future, false));
    assert_ok(finish(first));
    assert_ok(finish(second));
    elapse(MAX_WAIT);
    struct call *third = blocked_in(submit_patiently, new_job());
    elapse(STUCK);
    assert_ok(finish(third));
}

TEST(a_wait_for_a_late_pool_ends_at_its_time_out_or_a_shutdown, CAN_BE_LATE) {
    make_late();
    assert_times_out(pool_try_execute(pool, task_of(new_job()), timeout), EAGAIN);
    struct call *call = blocked_in(submit_patiently, new_job());
    pool_shutdown(pool);
    assert_int_equal(finish(call), ESHUTDOWN);
    elapse(STUCK);
}

TEST(a_wait_for_a_late_pool_ends_with_its_group_or_lane, CAN_BE_LATE, GROUPS, LANES) {
    make_late();
    pool_group *group = new_group();
    pool_lane *lane = new_lane(1, 0);
    struct call *of_group = blocked_in(submit_patiently, member(group, new_job()));
    struct call *of_lane = blocked_in(submit_patiently, on_lane(lane, new_job()));
    pool_group_cancel(pool, group, false);
    assert_int_equal(finish(of_group), ECANCELED);
    pool_lane_close(pool, lane);
    assert_int_equal(finish(of_lane), ESHUTDOWN);
    elapse(STUCK);
}

static int fork_when_late(struct job *job) {
    assert_ok(pool_sleep(2 * MAX_WAIT));
    assert_int_equal(try_once(new_job()), EAGAIN);
    struct job *fork = job->data;
    record(fork, 0);
    pool_fork(&fork->future, task_of(fork));
    return pool_join(&fork->future);
}

TEST(a_late_pool_refuses_a_workers_task_but_not_its_fork, CAN_BE_LATE, STEALING_QUEUE, FRONT > 1) {
    stick_workers(FRONT - 1);
    struct job *job = start(job_doing(fork_when_late, new_job()));
    fill(1);
    elapse(STUCK);
    assert_ok(outcome(job));
}

TEST(time_on_a_lane_counts_in_the_metrics_but_not_for_max_wait, CAN_BE_LATE, LANES, METRICS,
    FRONT == MAX) {
    stick_workers(FRONT);
    struct job *first = fill_lane(new_lane(1, 0), 2);
    elapse(MAX_WAIT);
    assert_int_equal(try_once(new_job()), EAGAIN);
    assert_ok(pool_cancel(&first->future, false));
    elapse(MAX_WAIT - 1);
    assert_ok(try_once(new_job()));
    elapse(1);
    assert_int_equal(try_once(new_job()), EAGAIN);
    elapse(STUCK);
    assert_true(pool_get_metrics(pool, POOL_TASK_WORK).wait.max == STUCK);
}

static struct {
    struct job *job;
    int64_t arrivals[8192];
    int accepted;
    atomic_int started, in_time;
    _Atomic int64_t run;
} traffic;

static int serve_request(struct job *job) {
    (void)job;
    int64_t wait = clock_time() - traffic.arrivals[traffic.started++];
    traffic.in_time += wait <= MAX_WAIT + MAX_WAIT / 2;
    return pool_sleep(traffic.run);
}

/* Offers tasks evenly, for so many times max_wait. Returns the share of the pool's best rate that
 * has started in time. */
static double goodput(int tasks_per_wait, double load, int waits) {
    traffic.run = MAX_WAIT / tasks_per_wait;
    int before = traffic.in_time;
    int best = FRONT * tasks_per_wait * waits;
    for (int offers = (int)(load * best); offers > 0; offers--) {
        assert_true(traffic.accepted < 8192);
        traffic.arrivals[traffic.accepted] = clock_time();
        int error = try_once(traffic.job);
        assert_true(!error || (error == EAGAIN && load > 1));
        traffic.accepted += !error;
        elapse((int64_t)((double)traffic.run / (double)FRONT / load));
    }
    return (double)(traffic.in_time - before) / best;
}

TEST(under_overload_most_of_its_best_rate_starts_in_time, CAN_BE_LATE, FRONT == MAX, FRONT <= 4,
    QUEUES(200)) {
    traffic.job = job_doing(serve_request, NULL);
    traffic.accepted = 0;
    traffic.started = 0;
    goodput(5, 0.7, 10);
    for (int load = 2; load <= 4; load *= 2) {
        assert_true(goodput(5, load, 10) >= 0.85);
        goodput(30, load, 4);
        assert_true(goodput(30, load, 2) >= 0.85);
        goodput(5, load, 10);
        assert_true(goodput(5, load, 5) >= 0.85);
    }
    elapse(STUCK);
}
