/* A backlog of posts, which workers go through without the pool's lock. No caller can tell. */
#include "support/suite.h"

#define BACKLOG_OF_POSTS 5

/* Leaves one worker free, and then inside the second post, with the rest behind it. */
static struct job *enter_a_backlog(unsigned width) {
    struct job *running = occupy();
    pool_lane *lane = new_lane(width, 0);
    struct job *posts = new_jobs(BACKLOG_OF_POSTS);
    posts[1].held = true;
    FOR_EACH (job, posts, BACKLOG_OF_POSTS)
        assert_ok(post_in_order(on_lane(lane, job), POOL_FOREVER));
    release(running);
    AWAIT(posts[1].starts == 1);
    return posts;
}

TEST(a_backlog_of_posts_is_counted_exactly_as_it_goes, LANES, QUEUES(BACKLOG_OF_POSTS)) {
    struct job *posts = enter_a_backlog(1);
    assert_ptr_equal(take_in_order(posts->lane), posts);
    assert_int_equal(state_of(&posts[1]), POOL_RUNNING);
    assert_int_equal(state_of(&posts[2]), POOL_PENDING);
    pool_stats stats = pool_get_stats(pool);
    assert_int_equal(stats.completed, 2);
    assert_int_equal(stats.active, FRONT);
    assert_int_equal(stats.queued, BACKLOG_OF_POSTS - 2);
}

TEST(a_post_can_be_cancelled_in_the_middle_of_a_backlog, LANES, QUEUES(BACKLOG_OF_POSTS)) {
    struct job *posts = enter_a_backlog(2);
    assert_int_equal(pool_cancel(&posts[1].future, false), EBUSY);
    assert_ok(pool_cancel(&posts[3].future, false));
    release(&posts[1]);
    FOR_EACH (job, posts, BACKLOG_OF_POSTS) {
        assert_ptr_equal(take_in_order(posts->lane), job);
        assert_int_equal(job->runs, job != &posts[3]);
    }
}

TEST(shutdown_now_stops_a_backlog_of_posts, LANES, QUEUES(BACKLOG_OF_POSTS)) {
    struct job *posts = enter_a_backlog(2);
    stop_now();
    release_all();
    FOR_EACH (job, posts, BACKLOG_OF_POSTS) {
        assert_ptr_equal(take_in_order(posts->lane), job);
        assert_int_equal(job->runs, job < &posts[2]);
    }
}

static void assert_it_runs_before_the_last_post(struct job *posts, struct job *other) {
    enqueue(other);
    release(&posts[1]);
    assert_ok(drain_lane(posts->lane));
    assert_int_equal(other->runs, 1);
    assert_true(other->turn < posts[BACKLOG_OF_POSTS - 1].turn);
}

TEST(a_plain_task_need_not_wait_for_a_backlog_of_posts, LANES, QUEUES(BACKLOG_OF_POSTS)) {
    assert_it_runs_before_the_last_post(enter_a_backlog(1), new_job());
}

TEST(another_lane_need_not_wait_for_a_backlog_of_posts, LANES, QUEUES(BACKLOG_OF_POSTS)) {
    assert_it_runs_before_the_last_post(enter_a_backlog(1), on_lane(new_lane(1, 0), new_job()));
}

TEST(posts_that_have_started_leave_their_places, LANES, SATURABLE, QUEUES(BACKLOG_OF_POSTS)) {
    pool_lane *lane = enter_a_backlog(1)->lane;
    REPEAT (CAPACITY - (BACKLOG_OF_POSTS - 2))
        assert_ok(post_in_order(on_lane(lane, new_job()), 0));
    assert_int_equal(post_in_order(on_lane(lane, new_job()), 0), EAGAIN);
}

TEST(a_window_of_futures_may_be_used_again_as_each_is_taken, LANES) {
    enum { WINDOW = 16, LENGTH = 3000 };
    struct job *window = new_jobs(WINDOW);
    pool_lane *lane = new_lane(2, WINDOW);
    for (int sent = 0, taken = 0; taken < LENGTH; taken++) {
        for (; sent < LENGTH && sent - taken < WINDOW; sent++) {
            window[sent % WINDOW].value = sent;
            assert_ok(post_in_order(on_lane(lane, &window[sent % WINDOW]), HOUR));
        }
        assert_int_equal(take_in_order(lane)->future.result.work, taken);
    }
    assert_int_equal(STAT(completed), LENGTH);
}
