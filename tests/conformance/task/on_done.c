/* Posts that are given to a function. */
#include "support/suite.h"

static int post_job(struct job *job) {
    return record(job, pool_post(pool, &job->future, task_of(job)));
}

TEST(a_post_is_given_to_on_done_once_it_is_done_and_no_other_task_is, HAS_ON_DONE) {
    struct job *bad = failing_job();
    assert_ok(post_job(bad));
    assert_ok(await_idle(NULL));
    assert_int_equal(state_of(bad), POOL_FAILED);
    result_of(new_job());
    assert_ok(execute_patiently(new_job()));
    if (LANES) {
        pool_lane *lane = new_lane(1, 0);
        assert_ok(post_in_order(on_lane(lane, new_job()), POOL_FOREVER));
        take_in_order(lane);
    }
    terminate();
    assert_int_equal(post_job(new_job()), ESHUTDOWN);
    assert_int_equal(calls_of(DONE), 1);
}

TEST(a_post_that_will_never_run_comes_to_on_done_and_is_not_dropped, HAS_ON_DONE, QUEUES(2)) {
    occupy();
    struct job *posts = new_jobs(2);
    FOR_EACH (job, posts, 2)
        assert_ok(post_job(job));
    assert_ok(pool_cancel(&posts->future, false));
    assert_int_equal(calls_of(DONE), 1);
    assert_int_equal(stop_now(), 0);
    FOR_EACH (job, posts, 2) {
        assert_int_equal(job->returns, 1);
        assert_int_equal(job->drops, 0);
    }
}

static int free_the_future(struct job *job) {
    free(job->data);
    if (job->group)
        assert_int_equal(group_outcome(job->group), EDEADLK);
    return 0;
}

TEST(on_done_may_free_the_future, HAS_ON_DONE) {
    set_probe(DONE, free_the_future);
    REPEAT (50) {
        struct job *job = job_doing(NULL, malloc(sizeof(pool_future)));
        job->group = GROUPS && round % 2 ? new_group() : NULL;
        job->lane = LANES && round % 3 ? new_lane(1, 0) : NULL;
        assert_ok(record(job, pool_post(pool, job->data, task_of(job))));
        assert_ok(await_idle(NULL));
    }
    assert_int_equal(calls_of(DONE), 50);
}

static int post_again(struct job *job) {
    return job->runs < 100 ? post_job(job) : 0;
}

TEST(on_done_may_hand_the_future_in_anew, HAS_ON_DONE) {
    set_probe(DONE, post_again);
    struct job *job = new_job();
    assert_ok(post_job(job));
    assert_ok(await_idle(NULL));
    assert_int_equal(job->runs, 100);
}

TEST(on_done_that_posts_to_a_full_pool_again_is_refused_in_the_end, HAS_ON_DONE, SATURABLE,
    DISCARD_POLICY) {
    saturate();
    set_probe(DONE, post_job);
    struct job *job = new_job();
    assert_ok(post_job(job));
    assert_int_equal(STAT(rejected), 1);
    assert_true(job->returns > 1);
}

static int linger(struct job *job) {
    struct job *gate = job->data;
    gate->starts++;
    wait_at_gate(gate);
    return 0;
}

TEST(the_pool_and_the_group_are_busy_until_on_done_returns, HAS_ON_DONE) {
    set_probe(DONE, linger);
    struct job *gate = new_job();
    struct job *job = member(GROUPS ? new_group() : NULL, job_doing(NULL, gate));
    assert_ok(post_job(job));
    AWAIT(gate->starts == 1);
    assert_int_equal(pool_await_idle(pool, BRIEFLY), ETIMEDOUT);
    assert_true(!GROUPS || pool_group_wait(pool, job->group, 0) == ETIMEDOUT);
    release(gate);
    assert_ok(GROUPS ? group_outcome(job->group) : await_idle(NULL));
    assert_int_equal(calls_of(DONE), 1);
}
