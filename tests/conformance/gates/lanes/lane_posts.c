/* Results in the order of posting. */
#include "support/suite.h"

#if ON_POSIX
#include <poll.h>
#endif

static struct job *posted(pool_lane *lane, struct job *job) {
    assert_ok(post_in_order(on_lane(lane, job), POOL_FOREVER));
    return job;
}

static int poll_lane(pool_lane *lane, int64_t timeout) {
    return pool_lane_take(pool, lane, &(pool_future *){NULL}, timeout);
}

static int take_from_its_lane(struct job *job) {
    return poll_lane(job->lane, POOL_FOREVER);
}

TEST(posts_come_back_in_order_whichever_ends_first, LANES, RUNS_AT_ONCE(2)) {
    pool_lane *lane = new_lane(2, 0);
    struct job *slow = posted(lane, held_job());
    struct job *failing = posted(lane, failing_job());
    struct job *quick = posted(lane, new_job());
    assert_ok(outcome(quick));
    assert_times_out(poll_lane(lane, timeout), ETIMEDOUT);
    release(slow);
    assert_ptr_equal(take_in_order(lane), slow);
    assert_ptr_equal(take_in_order(lane), failing);
    assert_ptr_equal(take_in_order(lane), quick);
    assert_int_equal(state_of(failing), POOL_FAILED);
    assert_int_equal(slow->future.result.work, slow->value);
    assert_times_out(poll_lane(lane, timeout), ETIMEDOUT);
}

TEST(a_post_goes_to_the_lane_that_the_call_names, LANES) {
    pool_lane *named = new_lane(1, 0);
    struct job *job = new_job();
    assert_ok(record(job, pool_lane_post(pool, named, &job->future, task_of(job), 0)));
    assert_ptr_equal(take_in_order(named), job);
}

TEST(a_lanes_other_tasks_are_not_taken, LANES) {
    pool_lane *lane = new_lane(1, 0);
    fill_lane(lane, 1);
    struct job *post = posted(lane, new_job());
    fill_lane(lane, 1);
    assert_ok(drain_lane(lane));
    assert_ptr_equal(take_in_order(lane), post);
    assert_int_equal(poll_lane(lane, 0), ETIMEDOUT);
}

TEST(a_cancelled_post_keeps_its_place_and_is_not_dropped, LANES, QUEUES(3)) {
    pool_lane *lane = new_lane(1, 0);
    struct job *first = posted(lane, held_job());
    struct job *cancelled = posted(lane, new_job());
    struct job *last = posted(lane, new_job());
    assert_ok(pool_cancel(&cancelled->future, false));
    assert_int_equal(poll_lane(lane, 0), ETIMEDOUT);
    release(first);
    assert_ptr_equal(take_in_order(lane), first);
    assert_ptr_equal(take_in_order(lane), cancelled);
    assert_ptr_equal(take_in_order(lane), last);
    assert_untouched(cancelled);
}

TEST(a_post_counts_against_its_lane_until_it_is_taken, LANES) {
    pool_lane *lane = new_lane(1, 1);
    struct job *post = posted(lane, new_job());
    assert_ok(drain_lane(lane));
    assert_ok(await_idle(NULL));
    assert_int_equal(post_in_order(on_lane(lane, new_job()), BRIEFLY), EAGAIN);
    struct call *producer = blocked_in(submit_patiently, on_lane(lane, new_job()));
    assert_ptr_equal(take_in_order(lane), post);
    assert_ok(finish(producer));
    assert_int_equal(STAT(saturated), 0);
}

TEST(a_refused_post_is_never_taken, LANES) {
    struct job *job = on_lane(new_lane(1, 0), new_job());
    pool_task unknown = {.kind = (pool_kind)99};
    assert_int_equal(pool_lane_post(pool, job->lane, &job->future, unknown, 0), EINVAL);
    assert_int_equal(pool_lane_post(pool, job->lane, NULL, task_of(job), 0), EINVAL);
    assert_int_equal(pool_lane_post(pool, NULL, &job->future, task_of(job), 0), EINVAL);
    if (GROUPS) {
        pool_group_cancel(pool, member(new_group(), job)->group, false);
        assert_int_equal(post_in_order(job, 0), ECANCELED);
    }
    assert_untouched(job);
    assert_int_equal(poll_lane(job->lane, 0), ETIMEDOUT);
}

TEST(a_lanes_posts_and_the_pools_do_not_mix, LANES, COMPLETIONS) {
    pool_lane *lane = new_lane(1, 2);
    struct job *ordered = posted(lane, new_job());
    assert_ok(drain_lane(lane));
    pool_future *done;
    assert_int_equal(pool_take(pool, &done, 0), ETIMEDOUT);
#if ON_POSIX
    assert_int_equal(poll(&(struct pollfd){pool_completion_fd(pool), POLLIN, 0}, 1, 0), 0);
#endif
    struct job *other = on_lane(lane, new_job());
    assert_ok(record(other, pool_post(pool, &other->future, task_of(other))));
    assert_ok(drain_lane(lane));
    assert_ok(outcome(fill_lane(lane, 1)));
    assert_ptr_equal(take_in_order(lane), ordered);
    assert_int_equal(poll_lane(lane, 0), ETIMEDOUT);
    assert_ok(pool_take(pool, &done, 0));
    assert_ptr_equal(done, &other->future);
}

TEST(a_post_leaves_its_group_without_being_taken, LANES, GROUPS) {
    struct job *post = posted(new_lane(1, 0), member(new_group(), failing_job()));
    assert_int_equal(group_outcome(post->group), EIO);
    assert_ok(poll_lane(post->lane, 0));
}

TEST(one_post_that_ends_can_wake_several_takers, LANES, RUNS_AT_ONCE(2)) {
    pool_lane *lane = new_lane(2, 0);
    struct job *slow = posted(lane, held_job());
    assert_ok(outcome(posted(lane, new_job())));
    struct call *takers[3];
    REPEAT (3)
        takers[round] = blocked_in(take_from_its_lane, slow);
    pool_lane_close(pool, lane);
    release(slow);
    assert_int_equal(finish(takers[0]) + finish(takers[1]) + finish(takers[2]), ESHUTDOWN);
}

enum { STREAM_LENGTH = 300 };

static int post_a_stream(struct job *job) {
    REPEAT (STREAM_LENGTH) {
        pool_future *future = malloc(sizeof *future);
        assert_ok(record(job, pool_lane_post(pool, job->lane, future, task_of(job), HOUR)));
    }
    return 0;
}

static int take_and_free_the_stream(struct job *job) {
    int count = 0;
    for (pool_future *done; pool_lane_take(pool, job->lane, &done, HOUR) == 0; count++) {
        assert_ok(pool_get(done, 0));
        free(done);
    }
    return count;
}

TEST(any_threads_may_post_and_take_and_a_taken_future_may_be_freed, LANES) {
    struct job *job = on_lane(new_lane(3, 4), new_job());
    struct call *takers[2];
    REPEAT (2)
        takers[round] = in_background(take_and_free_the_stream, job);
    struct call *rival = in_background(post_a_stream, job);
    post_a_stream(job);
    finish(rival);
    pool_lane_close(pool, job->lane);
    assert_int_equal(finish(takers[0]) + finish(takers[1]), 2 * STREAM_LENGTH);
}

static void assert_the_stream_ends_at(void (*end)(pool_lane *lane)) {
    struct job *idle = on_lane(new_lane(1, 0), new_job());
    struct job *post = posted(new_lane(1, 0), held_job());
    AWAIT(post->starts == 1);
    struct call *taker = blocked_in(take_from_its_lane, idle);
    end(idle->lane);
    assert_int_equal(finish(taker), ESHUTDOWN);
    end(post->lane);
    assert_int_equal(poll_lane(post->lane, BRIEFLY), ETIMEDOUT);
    release(post);
    assert_ptr_equal(take_in_order(post->lane), post);
    assert_int_equal(poll_lane(post->lane, 0), ESHUTDOWN);
}

static void close_the_lane(pool_lane *lane) {
    pool_lane_close(pool, lane);
}

static void close_the_pool(pool_lane *lane) {
    (void)lane;
    pool_shutdown(pool);
}

TEST(a_take_gives_up_once_the_lane_is_closed_and_all_is_taken, LANES) {
    assert_the_stream_ends_at(close_the_lane);
}

TEST(a_take_gives_up_once_the_pool_has_shut_down_and_all_is_taken, LANES) {
    assert_the_stream_ends_at(close_the_pool);
}

TEST(shutdown_now_delivers_a_lanes_posts_as_cancelled, LANES, QUEUES(2)) {
    occupy();
    pool_lane *lane = new_lane(1, 0);
    struct job *posts = new_jobs(2);
    FOR_EACH (job, posts, 2)
        posted(lane, job);
    assert_int_equal(pool_shutdown_now(pool, &(pool_task){0}, 1), 0);
    release_all();
    terminate();
    FOR_EACH (job, posts, 2) {
        assert_ptr_equal(take_in_order(lane), job);
        assert_untouched(job);
    }
    assert_int_equal(poll_lane(lane, 0), ESHUTDOWN);
}

TEST(destroy_wakes_a_lanes_taker_and_lets_go_of_untaken_posts, LANES) {
    struct job *untaken = posted(new_lane(1, 0), new_job());
    struct call *taker = blocked_in(take_from_its_lane, on_lane(new_lane(1, 0), new_job()));
    assert_ok(destroy(NULL));
    assert_int_equal(finish(taker), ESHUTDOWN);
    pool_is_gone();
    assert_int_equal(state_of(untaken), POOL_SUCCEEDED);
}
