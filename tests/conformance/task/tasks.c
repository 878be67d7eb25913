/* Typed tasks, and what a task can learn about where it runs. */
#include "support/suite.h"

static atomic_int pings;

void ping(void) {
    pings++;
}

struct span stretch(struct span span, double factor, char label) {
    return (struct span){span.start, span.length * factor, label};
}

TEST(arguments_and_results_travel_by_value_with_their_types, SEVERAL_TASKS) {
    struct span span = {INT64_MAX, 1.5, 'a'};
    pool_task task = pool_task_stretch(span, 4, 'z');
    span.start = 0;
    pool_future future;
    assert_ok(pool_invoke(pool, &future, task));
    struct span result = RESULT_OF(future, stretch);
    assert_true(result.start == INT64_MAX && result.length == 6 && result.label == 'z');
}

TEST(tasks_of_different_kinds_share_the_queue, SEVERAL_TASKS) {
    pings = 0;
    struct job *job = new_job();
    REPEAT (20) {
        assert_ok(pool_try_execute(pool, pool_task_ping(), POOL_FOREVER));
        assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
    }
    assert_ok(await_idle(NULL));
    assert_int_equal(pings, 20);
    assert_int_equal(job->runs, 20);
}

TEST(a_task_with_no_result_succeeds_and_with_no_drop_function_is_just_forgotten, SEVERAL_TASKS,
    QUEUES(2)) {
    pings = 0;
    occupy();
    pool_future futures[2];
    REPEAT (2)
        assert_ok(pool_submit(pool, &futures[round], pool_task_ping()));
    assert_ok(pool_cancel(&futures[0], false));
    release_all();
    assert_ok(pool_get(&futures[1], POOL_FOREVER));
    terminate();
    assert_int_equal(pings, 1);
}

static int look_around(struct job *job) {
    assert_ptr_equal(pool_current(), pool);
    assert_ptr_equal(pool_context(pool_current()), &pool);
    return job->value;
}

TEST(a_task_finds_its_pool_and_context_and_other_code_finds_none, ANY_POOL) {
    assert_ok(outcome(enqueue(job_doing(look_around, NULL))));
    assert_ptr_equal(pool_current(), NULL);
    assert_int_equal(pool_worker_index(), -1);
    stop_now();
    assert_false(pool_stop_requested());
}

TEST(a_drop_function_finds_its_pool, QUEUES(1)) {
    occupy();
    struct job *job = fill(1);
    job->on_drop = look_around;
    assert_ok(pool_cancel(&job->future, false));
    assert_dropped(job);
    assert_ptr_equal(pool_current(), NULL);
}

TEST(time_units_convert_fractions_and_large_values, ANY_POOL) {
    assert_true(POOL_MICROSECONDS(1.5) == 1500);
    assert_true(POOL_MILLISECONDS(1 + 1) == 2 * MILLISECOND);
    assert_true(POOL_SECONDS(0.25) == 250 * MILLISECOND);
    assert_true(POOL_SECONDS(3600) == HOUR);
    assert_true(POOL_FOREVER == INT64_MAX);
}
