/* post, take and the completion descriptor. */
#include "support/suite.h"

#if ON_POSIX
#include <fcntl.h>
#include <poll.h>
#endif

static int post(struct job *job) {
    return record(job, pool_post(pool, &job->future, task_of(job)));
}

/* NULL, unless take returns 0. */
static struct job *take_within(int64_t timeout, int *status) {
    pool_future *done;
    note_wait("pool_take");
    *status = pool_take(pool, &done, timeout);
    if (*status != 0)
        return NULL;
    struct job *job = job_of(&done->task);
    assert_ptr_equal(done, &job->future);
    if (state_of(job) == POOL_CANCELLED)
        job->returns++;
    return job;
}

static struct job *take(int64_t timeout) {
    return take_within(timeout, &(int){0});
}

static int take_without_end(struct job *job) {
    (void)job;
    int status;
    take_within(POOL_FOREVER, &status);
    return status;
}

static bool is_readable(void) {
#if ON_WINDOWS
    return is_signalled(pool_completion_handle(pool));
#else
    return poll(&(struct pollfd){.fd = pool_completion_fd(pool), .events = POLLIN}, 1, 0) == 1;
#endif
}

TEST(take_gives_each_future_once_in_finishing_order_failed_ones_too, COMPLETIONS) {
    struct job *first = new_jobs(ABREAST);
    first->value = -1;
    FOR_EACH (job, first, ABREAST) {
        job->held = true;
        assert_ok(post(job));
        AWAIT(job->starts == 1);
    }
    REPEAT (ABREAST) {
        release(&first[ABREAST - 1 - round]);
        AWAIT(STAT(completed) == round + 1 && STAT(active) == ABREAST - 1 - round);
        await_workers_asleep();
    }
    REPEAT (ABREAST)
        assert_ptr_equal(take(POOL_FOREVER), &first[ABREAST - 1 - round]);
    assert_int_equal(state_of(first), POOL_FAILED);
    assert_ptr_equal(take(0), NULL);
}

TEST(take_times_out_and_never_gives_a_submitted_future, COMPLETIONS) {
    assert_ok(outcome(enqueue(new_job())));
    pool_future *done;
    assert_times_out(pool_take(pool, &done, timeout), ETIMEDOUT);
}

TEST(post_and_take_refuse_null, COMPLETIONS) {
    assert_int_equal(pool_post(pool, NULL, task_of(new_job())), EINVAL);
    assert_int_equal(pool_take(pool, NULL, 0), EINVAL);
}

TEST(each_completion_wakes_one_of_the_waiting_takers, COMPLETIONS) {
    struct call *takers[] = {
        blocked_in(take_without_end, NULL), blocked_in(take_without_end, NULL)};
    REPEAT (2) {
        assert_ok(post(new_job()));
        assert_ok(await_idle(NULL));
    }
    REPEAT (2)
        assert_ok(finish(takers[round]));
}

TEST(a_cancelled_post_is_delivered_at_once_and_not_dropped, COMPLETIONS, QUEUES(1)) {
    occupy();
    struct job *job = new_job();
    assert_ok(post(job));
    assert_ok(pool_cancel(&job->future, false));
    assert_ptr_equal(take(0), job);
    assert_untouched(job);
}

TEST(shutdown_now_delivers_posts_and_does_not_hand_them_back, COMPLETIONS, QUEUES(1)) {
    occupy();
    struct job *job = new_job();
    assert_ok(post(job));
    pool_task pending;
    assert_int_equal(pool_shutdown_now(pool, &pending, 1), 0);
    assert_ptr_equal(take(0), job);
    assert_untouched(job);
}

TEST(a_post_that_meets_the_policy_is_delivered_unless_refused, COMPLETIONS, SATURABLE,
    !BLOCK_POLICY, !DISCARD_OLDEST_POLICY) {
    saturate();
    struct job *job = new_job();
    assert_int_equal(post(job), ABORT_POLICY ? EAGAIN : 0);
    assert_ptr_equal(take(0), ABORT_POLICY ? NULL : job);
    assert_int_equal(state_of(job), CALLER_RUNS_POLICY ? POOL_SUCCEEDED : POOL_CANCELLED);
    assert_int_equal(job->drops, 0);
}

TEST(an_evicted_post_is_delivered_at_once, COMPLETIONS, SATURABLE, DISCARD_OLDEST_POLICY) {
    occupy();
    struct job *job = new_job();
    assert_ok(post(job));
    fill(CAPACITY - 1);
    hold_workers(PEAK - FRONT);
    assert_ok(execute(new_job()));
    assert_ptr_equal(take(0), job);
    assert_untouched(job);
}

TEST(take_reports_shutdown_only_when_no_more_can_come, COMPLETIONS) {
    struct job *job = held_job();
    assert_ok(post(job));
    pool_shutdown(pool);
    assert_int_equal(post(new_job()), ESHUTDOWN);
    assert_int_equal(pool_take(pool, &(pool_future *){NULL}, BRIEFLY), ETIMEDOUT);
    release(job);
    assert_ok(await_termination(NULL));
    assert_ptr_equal(take(0), job);
    assert_int_equal(take_without_end(NULL), ESHUTDOWN);
}

TEST(destroy_releases_a_waiting_taker, COMPLETIONS) {
    struct call *taker = blocked_in(take_without_end, NULL);
    assert_ok(destroy(NULL));
    assert_int_equal(finish(taker), ESHUTDOWN);
    pool_is_gone();
}

TEST(destroy_lets_go_of_untaken_futures, COMPLETIONS) {
    struct job *job = new_job();
    assert_ok(post(job));
    assert_ok(destroy(NULL));
    pool_is_gone();
    assert_ok(pool_get(&job->future, 0));
}

TEST(a_taken_future_may_be_freed_at_once, COMPLETIONS, TAKES_AT_ONCE(1)) {
    struct job *job = new_job();
    REPEAT (200) {
        pool_future *future = malloc(sizeof *future);
        pool_future *done;
        assert_ok(record(job, pool_post(pool, future, task_of(job))));
        AWAIT(pool_take(pool, &done, round % 2 ? 0 : POOL_FOREVER) == 0);
        assert_ptr_equal(done, future);
        memset(future, 0x5A, sizeof *future);
        free(future);
    }
}

#if ON_POSIX
TEST(the_descriptor_is_the_pools_non_blocking_and_closed_on_exec, COMPLETIONS) {
    int descriptor = pool_completion_fd(pool);
    assert_int_equal(pool_completion_fd(pool), descriptor);
    assert_true(fcntl(descriptor, F_GETFL) & O_NONBLOCK);
    assert_int_equal(fcntl(descriptor, F_GETFD), FD_CLOEXEC);
    close_pool();
    assert_int_equal(fcntl(descriptor, F_GETFD), -1);
}
#endif

TEST(the_descriptor_is_readable_exactly_while_take_would_not_wait, COMPLETIONS) {
    assert_false(is_readable());
    REPEAT (2) {
        assert_ok(post(new_job()));
        assert_ok(await_idle(NULL));
    }
    REPEAT (2) {
        assert_true(is_readable());
        assert_true(take(0) != NULL);
    }
    assert_false(is_readable());
    terminate();
    REPEAT (2) {
        assert_true(is_readable());
        assert_int_equal(take_without_end(NULL), ESHUTDOWN);
    }
}

TEST(a_loop_that_is_behind_costs_no_write_per_completion, COMPLETIONS) {
    assert_false(is_readable());
    long writes = writes_made();
    REPEAT (20) {
        assert_ok(post(new_job()));
        assert_ok(await_idle(NULL));
    }
    assert_true(is_readable());
    assert_int_equal(writes_made() - writes, 1);
}

/* Keeps posts in flight, and takes up to `per_wake_up` each time that `wake_up` returns. */
static void run_event_loop(bool (*wake_up)(void), int per_wake_up) {
    enum { POSTS = 400, IN_FLIGHT = LESSER(HANDOFF_QUEUE ? MAX : ROOM, 6) };
    int posted = IN_FLIGHT;
    int delivered = 0;
    FOR_EACH (job, new_jobs(IN_FLIGHT), IN_FLIGHT)
        assert_ok(post(job));
    for (int status = 0; status != ESHUTDOWN;) {
        AWAIT(wake_up());
        REPEAT (per_wake_up) {
            struct job *job = take_within(0, &status);
            if (!job)
                break;
            assert_int_equal(state_of(job), POOL_SUCCEEDED);
            if (++delivered == POSTS)
                pool_shutdown(pool);
            if (posted++ < POSTS)
                assert_ok(post(job));
        }
        assert_true(status != ETIMEDOUT || per_wake_up > 1);
    }
    assert_int_equal(delivered, POSTS);
}

static bool await_level(void) {
#if ON_WINDOWS
    return await_signalled(pool_completion_handle(pool));
#else
    return poll(&(struct pollfd){.fd = pool_completion_fd(pool), .events = POLLIN}, 1, -1) == 1;
#endif
}

TEST(a_level_triggered_loop_sees_every_completion_and_the_end, COMPLETIONS) {
    run_event_loop(await_level, 1);
}

#if ON_LINUX
#include <sys/epoll.h>

static int epoll_loop;

static bool await_edge(void) {
    return epoll_wait(epoll_loop, &(struct epoll_event){0}, 1, -1) == 1;
}

TEST(an_edge_triggered_loop_sees_every_completion_and_the_end, COMPLETIONS) {
    epoll_loop = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN | EPOLLET};
    assert_ok(epoll_ctl(epoll_loop, EPOLL_CTL_ADD, pool_completion_fd(pool), &event));
    run_event_loop(await_edge, INT32_MAX);
    close(epoll_loop);
}
#endif
