/* Nothing that could go ahead waits without end. */
#include "support/suite.h"

#include <signal.h>

/* Hands itself in again until the job `data` has run. */
static int feed_itself(struct job *job) {
    const struct job *guest = job->data;
    if (guest->runs == 0)
        assert_ok(execute(job));
    return 0;
}

/* Returns once each of the workers has taken many steps. */
static void keep_workers_fed(int count, struct job *guest) {
    struct job *feeders = hold_workers(count);
    FOR_EACH (job, feeders, count) {
        job->data = guest;
        job->body = feed_itself;
        release(job);
    }
    FOR_EACH (job, feeders, count)
        AWAIT(job->runs > 20);
}

TEST(an_outsider_gets_a_turn_while_every_worker_feeds_itself, QUEUES(FRONT + 1), FRONT <= 8) {
    struct job *guest = new_job();
    keep_workers_fed(FRONT, guest);
    assert_ok(outcome(enqueue(guest)));
    assert_ok(await_idle(NULL));
}

static int hand_in_and_block(struct job *job) {
    struct job *guest = job->data;
    assert_ok(execute(guest));
    AWAIT(guest->runs == 1);
    return 0;
}

TEST(what_a_blocked_worker_handed_in_gets_a_turn_while_the_others_feed_themselves, QUEUES(FRONT),
    RUNS_AT_ONCE(2), FRONT <= 8) {
    struct job *host = hold_workers(1);
    host->body = hand_in_and_block;
    host->data = new_job();
    keep_workers_fed(FRONT - 1, host->data);
    release(host);
    assert_ok(outcome(host));
    assert_ok(await_idle(NULL));
}

#if ON_POSIX
static atomic_bool is_detained, may_go_on;

static void detain(int signal_number) {
    (void)signal_number;
    int error = errno;
    is_detained = true;
    AWAIT(may_go_on);
    is_detained = false;
    errno = error;
}

static void detain_thread(pthread_t thread) {
    may_go_on = false;
    assert_ok(pthread_kill(thread, SIGUSR1));
    AWAIT(is_detained);
}

static void let_thread_go_on(void) {
    may_go_on = true;
    AWAIT(!is_detained);
}

static int wait_to_get_in(struct job *job) {
    enqueue(job);
    return 0;
}

/* Polls for the place that `holder` gives up, while a signal keeps the rival from running. */
static struct job *snatch_place(struct job *holder, const struct call *rival) {
    detain_thread(rival->handle);
    if (HANDOFF_QUEUE) {
        release(holder);
        assert_ok(outcome(holder));
    } else {
        assert_ok(pool_cancel(&holder->future, false));
    }
    struct job *job = held_job();
    int status = record(job, pool_try_submit(pool, &job->future, task_of(job), 0));
    let_thread_go_on();
    return status == 0 ? job : NULL;
}

/* A thread that is detained in a condition variable may hold its mutex, and ThreadSanitizer holds a
 * signal back from one that sleeps on a futex. */
TEST(a_blocked_submitter_is_not_starved_by_one_that_polls, SATURABLE, LINUX_BUILD, !UNDER_TSAN) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = detain}, &usual));
    struct crowd crowd = saturate();
    await_workers_asleep();
    struct call *patient = blocked_in(wait_to_get_in, held_job());
    struct job *holder = HANDOFF_QUEUE ? crowd.running : crowd.waiting;
    for (int snatched = 0; (holder = snatch_place(holder, patient)); snatched++) {
        assert_true(snatched < 2);
        assert_blocked(patient);
    }
    assert_ok(finish(patient));
    assert_ok(sigaction(SIGUSR1, &usual, NULL));
}

/* A cancelled post has a place on its lane, but none in the pool. So a rival could fill the lane
 * whenever the pool has room, and the pool whenever the lane has. */
TEST(a_submitter_is_not_starved_by_two_limits_that_are_full_by_turns, LANES, SATURABLE, QUEUES(1),
    LINUX_BUILD, !UNDER_TSAN) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = detain}, &usual));
    occupy();
    struct job *rival = on_lane(new_lane(1, 1), new_job());
    assert_ok(post_in_order(rival, 0));
    assert_ok(pool_cancel(&rival->future, false));
    struct job *waiting = fill(CAPACITY);
    hold_workers(PEAK - FRONT);
    struct call *patient = blocked_in(wait_to_get_in, on_lane(rival->lane, new_job()));
    take_in_order(rival->lane);
    assert_blocked(patient);

    detain_thread(patient->handle);
    assert_ok(pool_cancel(&waiting->future, false));
    assert_int_equal(post_in_order(rival, 0), EAGAIN);
    let_thread_go_on();
    assert_ok(finish(patient));
    assert_ok(sigaction(SIGUSR1, &usual, NULL));
}

#define DETAINS_WORKERS (LINUX_BUILD && !UNDER_TSAN && !BLOCKS_SIGNALS && WORKERS_STAY)

static int note_thread(struct job *job) {
    *(pthread_t *)job->data = pthread_self();
    return 0;
}

/* Calls a worker for a job that is held, and will tell its thread. */
static struct job *call_worker(pthread_t *thread, bool blocks) {
    await_workers_asleep();
    struct job *job = job_doing(note_thread, thread);
    job->held = true;
    job->blocks = blocks;
    return start(job);
}

/* Its worker is then the next to be woken. */
static void end_and_sleep(struct job *job) {
    release(job);
    assert_ok(outcome(job));
    await_workers_asleep();
}

/* The worker that the first job wakes has run a task of that length, and then gets no CPU. */
static void expect_another_worker(int64_t length, int jobs) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = detain}, &usual));
    occupy();
    release_all();
    assert_ok(await_idle(NULL));
    pthread_t thread;
    struct job *earlier = call_worker(&thread, false);
    let_time_pass(length);
    end_and_sleep(earlier);
    detain_thread(thread);
    assert_ok(outcome(fill(jobs)));
    let_thread_go_on();
    assert_ok(sigaction(SIGUSR1, &usual, NULL));
}

TEST(a_woken_worker_that_gets_no_cpu_holds_up_no_long_tasks, DETAINS_WORKERS, RUNS_AT_ONCE(2),
    QUEUES(DELAY_QUEUE ? 2 : 0), FRONT <= 8) {
    expect_another_worker(BRIEFLY, 2);
}

TEST(a_woken_worker_that_gets_no_cpu_holds_up_no_crowd_of_short_tasks, DETAINS_WORKERS,
    RUNS_AT_ONCE(2), QUEUES(100), FRONT <= 8) {
    expect_another_worker(0, 100);
}

TEST(a_spare_that_leaves_the_work_to_one_that_gets_no_cpu_goes_to_sleep, DETAINS_WORKERS, BLOCKING,
    MAX >= FRONT + 2, SATURABLE, QUEUES(1), PLAIN_POOL) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = detain}, &usual));
    pthread_t threads[FRONT + 2];
    for (int i = 0; i < FRONT + 2; i++)
        call_worker(&threads[i], true);
    release_all();
    assert_ok(await_idle(NULL));
    struct job *spares[] = {call_worker(&threads[0], true), call_worker(&threads[1], true)};
    occupy();
    let_time_pass(BRIEFLY);
    end_and_sleep(spares[0]);
    end_and_sleep(spares[1]);
    detain_thread(threads[1]);
    fill(CAPACITY + 2);
    await_asleep(spares[0]->thread);
    let_thread_go_on();
    assert_ok(sigaction(SIGUSR1, &usual, NULL));
}
#endif

#define REGROWS                                                                                    \
    (DELAY_QUEUE && CORE_TIMEOUT && KEEP_ALIVE_IS_SHORT && CORE > 1 && QUEUES(CORE) &&             \
        !MANUAL_CLOCK)

/* Ends once each of the CORE jobs from `data` on has begun as often as this one. */
static int meet_the_other_timers(struct job *job) {
    FOR_EACH (other, job->data, CORE)
        AWAIT(other->starts >= job->starts || pool_stop_requested());
    return 0;
}

static struct job *timers_that_meet(void) {
    struct job *first = new_jobs(CORE);
    FOR_EACH (job, first, CORE) {
        job->body = meet_the_other_timers;
        job->data = first;
    }
    return first;
}

TEST(timers_that_are_due_bring_retired_workers_back, REGROWS) {
    bool had_shrunk = false;
    for (int64_t delay = 2 * KEEP_ALIVE + BRIEFLY; !had_shrunk; delay *= 2) {
        struct job *first = timers_that_meet();
        FOR_EACH (job, first, CORE)
            schedule(job, delay);
        AWAIT(STAT(workers) == 1 || first->starts > 0);
        had_shrunk = first->starts == 0;
        assert_ok(await_idle(NULL));
    }
}

TEST(series_that_are_due_bring_retired_workers_back, REGROWS) {
    struct job *first = timers_that_meet();
    FOR_EACH (job, first, CORE)
        schedule_with_fixed_delay(job, 0, 2 * KEEP_ALIVE + BRIEFLY);
    REPEAT (3) {
        AWAIT(STAT(workers) == 1);
        int runs = first->runs;
        AWAIT(first->runs > runs);
    }
    stop_now();
}
