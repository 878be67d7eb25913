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
static atomic_int detained, discharged, gone;

static void detain(int signal_number) {
    (void)signal_number;
    int error = errno;
    int before = detained++;
    AWAIT(discharged > before);
    gone++;
    errno = error;
}

static void detain_thread(pthread_t thread) {
    struct sigaction usual;
    assert_ok(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = detain}, &usual));
    int before = detained;
    assert_ok(pthread_kill(thread, SIGUSR1));
    AWAIT(detained > before);
    assert_ok(sigaction(SIGUSR1, &usual, NULL));
}

/* The one that has been detained for longest. */
static void let_thread_go_on(void) {
    discharged++;
    AWAIT(gone == discharged);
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
    struct crowd crowd = saturate();
    await_workers_asleep();
    struct call *patient = blocked_in(wait_to_get_in, held_job());
    struct job *holder = HANDOFF_QUEUE ? crowd.running : crowd.waiting;
    for (int snatched = 0; (holder = snatch_place(holder, patient)); snatched++) {
        assert_true(snatched < 2);
        assert_blocked(patient);
    }
    assert_ok(finish(patient));
}

/* A cancelled post has a place on its lane, but none in the pool. So a rival could fill the lane
 * whenever the pool has room, and the pool whenever the lane has. */
TEST(a_submitter_is_not_starved_by_two_limits_that_are_full_by_turns, LANES, SATURABLE, QUEUES(1),
    LINUX_BUILD, !UNDER_TSAN) {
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
}

#define DETAINS_WORKERS                                                                            \
    (LINUX_BUILD && !UNDER_TSAN && !BLOCKS_SIGNALS && WORKERS_STAY && FRONT <= 8)

static int note_thread(struct job *job) {
    *(pthread_t *)job->data = pthread_self();
    return 0;
}

/* Holds so many workers, each of which notes its thread as it ends. */
static struct job *hold_and_note(pthread_t *threads, int count, bool blocks) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count) {
        job->body = note_thread;
        job->data = threads++;
        job->held = true;
        job->blocks = blocks;
        start(job);
    }
    return first;
}

/* Their workers are then the next to be woken, the first first. */
static void line_up_asleep(struct job *first, int count) {
    while (count-- > 0) {
        release(&first[count]);
        assert_ok(outcome(&first[count]));
        await_workers_asleep();
    }
}

TEST(a_woken_worker_that_gets_no_cpu_holds_up_no_crowd_of_tasks, DETAINS_WORKERS, RUNS_AT_ONCE(2),
    QUEUES(100)) {
    pthread_t threads[2];
    line_up_asleep(hold_and_note(threads, 2, false), 2);
    detain_thread(threads[0]);
    assert_ok(outcome(fill(100)));
    let_thread_go_on();
}

TEST(a_worker_that_got_no_cpu_does_not_count_on_the_next_two_to_get_one, DETAINS_WORKERS,
    RUNS_AT_ONCE(4), QUEUES(4)) {
    pthread_t threads[4];
    line_up_asleep(hold_and_note(threads, 4, false), 4);
    for (int i = 0; i < 3; i++)
        detain_thread(threads[i]);
    enqueue(held_job());
    struct job *second = fill(3);
    let_time_pass(BRIEFLY);
    let_thread_go_on();
    assert_ok(outcome(second));
    let_thread_go_on();
    let_thread_go_on();
}

TEST(a_spare_that_leaves_the_work_to_one_that_gets_no_cpu_goes_to_sleep, DETAINS_WORKERS, BLOCKING,
    MAX >= FRONT + 2, SATURABLE, QUEUES(100), PLAIN_POOL) {
    pthread_t threads[2];
    struct job *spares = hold_and_note(threads, 2, true);
    occupy();
    line_up_asleep(spares, 2);
    detain_thread(threads[0]);
    fill(CAPACITY + 2);
    await_asleep(spares[1].thread);
    let_thread_go_on();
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
