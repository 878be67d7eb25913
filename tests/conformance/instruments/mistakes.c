/* What `checks` reports, and the correct programs beside each mistake, which it does not. */
#include "support/suite.h"

static int take_one(struct job *job) {
    pool_future *done;
    if (job->lane)
        return pool_lane_take(pool, job->lane, &done, POOL_FOREVER);
    return pool_take(pool, &done, POOL_FOREVER);
}

static int post_one(struct job *job) {
    if (job->lane)
        return post_in_order(job, POOL_FOREVER);
    return record(job, pool_post(pool, &job->future, task_of(job)));
}

TEST(a_future_may_be_used_again_once_it_is_done_refused_or_dropped, CHECKS, QUEUES(1)) {
    struct job *job = new_job();
    REPEAT (100)
        assert_ok(outcome(enqueue(job)));
    occupy();
    REPEAT (2)
        assert_ok(pool_cancel(&enqueue(job)->future, false));
    enqueue(job);
    stop_now();
    REPEAT (2)
        assert_int_equal(submit(job), ESHUTDOWN);
}

TEST(the_bytes_of_a_future_do_not_make_it_held, CHECKS, QUEUES(2)) {
    occupy();
    struct job *pending = fill(1);
    struct job *copy = new_job();
    memcpy(&copy->future, &pending->future, sizeof copy->future);
    assert_ok(pool_cancel(&enqueue(copy)->future, false));
    memset(&copy->future, 0xAB, sizeof copy->future);
    enqueue(copy);
    release_all();
    assert_ok(outcome(copy));
}

TEST(a_post_may_be_used_again_once_it_is_taken, CHECKS, COMPLETIONS || LANES) {
    struct job *job = new_job();
    REPEAT (20) {
        job->lane = LANES && (round % 2 || !COMPLETIONS) ? new_lane(1, 0) : NULL;
        assert_ok(post_one(job));
        assert_ok(take_one(job));
        assert_ok(await_idle(NULL));
    }
}

static int fork_and_join_twice(struct job *job) {
    struct job *fork = job->data;
    REPEAT (3) {
        record(fork, 0);
        pool_fork(&fork->future, task_of(fork));
        assert_ok(pool_join(&fork->future));
    }
    return pool_join(&fork->future);
}

TEST(a_joined_fork_may_be_used_or_joined_again, CHECKS, STEALING_QUEUE) {
    struct job *job = job_doing(fork_and_join_twice, new_job());
    assert_ok(fork_and_join_twice(job));
    assert_ok(outcome(enqueue(job)));
}

TEST(an_empty_group_or_lane_may_move_to_another_pool, CHECKS, GROUPS || LANES) {
    pool_executor *other;
    assert_ok(create_pool(&other));
    struct job *job = new_job();
    job->group = GROUPS ? new_group() : NULL;
    job->lane = LANES ? new_lane(1, 0) : NULL;
    REPEAT (20) {
        pool_executor *user = round % 2 ? other : pool;
        assert_ok(record(job, pool_try_execute(user, task_of(job), POOL_FOREVER)));
        assert_ok(GROUPS ? pool_group_wait(user, job->group, POOL_FOREVER)
                         : pool_lane_await_idle(user, job->lane, POOL_FOREVER));
    }
    assert_ok(pool_destroy(other));
}

#if ON_POSIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define CAN_DIE (!UNDER_QEMU)
#define HELD_FUTURE ", task work: the pool still holds this future; wait until it is done"

/* In a process and a pool of its own, the mistake aborts with one line, which starts so. */
static void assert_reported(void (*mistake)(void), const char *start) {
    close_pool();
    FILE *errors = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        alarm(WATCHDOG_SECONDS);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(fileno(errors), STDERR_FILENO);
        set_up();
        mistake();
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    char text[1024] = "";
    assert_true(pread(fileno(errors), text, sizeof text - 1, 0) >= 0);
    assert_ok(fclose(errors));
    int lines = occurrences(text, "\n");
    text[strlen(start)] = '\0';
    assert_string_equal(text, start);
    assert_int_equal(lines, 1);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    set_up();
}

static void submit_a_running_future(void) {
    submit(hold_workers(1));
}

static void invoke_a_running_future(void) {
    struct job *job = hold_workers(1);
    pool_invoke(pool, &job->future, task_of(job));
}

static void invoke_all_with_a_running_future(void) {
    static pool_future futures[2];
    struct job *job = held_job();
    assert_ok(pool_submit(pool, &futures[1], task_of(job)));
    pool_invoke_all(pool, futures, (pool_task[]){task_of(job), task_of(job)}, 2, 0);
}

static void submit_a_future_from_its_own_task(void) {
    outcome(enqueue(job_doing(submit_patiently, NULL)));
}

TEST(a_running_future_that_is_handed_in_is_reported, CHECKS, CAN_DIE) {
    assert_reported(submit_a_running_future, "pool_submit" HELD_FUTURE);
    assert_reported(invoke_a_running_future, "pool_invoke" HELD_FUTURE);
    assert_reported(invoke_all_with_a_running_future, "pool_invoke_all" HELD_FUTURE);
    assert_reported(submit_a_future_from_its_own_task, "pool_try_submit" HELD_FUTURE);
}

/* Its state and its owner say nothing of the pool, and many others have come and gone around it. */
static void submit_a_disguised_queued_future(void) {
    occupy();
    int count = LESSER(ROOM, 200);
    struct job *first = fill(count);
    for (int i = 0; i < count - 1; i += 1 + i % 2)
        assert_ok(pool_cancel(&first[i].future, false));
    first[count - 1].future.word = 0;
    first[count - 1].future.executor = NULL;
    submit(&first[count - 1]);
}

TEST(a_queued_future_that_is_handed_in_is_reported_whatever_its_bytes, CHECKS, CAN_DIE, QUEUES(1)) {
    assert_reported(submit_a_disguised_queued_future, "pool_submit" HELD_FUTURE);
}

static void schedule_a_series_twice(void) {
    struct job *job = new_job();
    schedule_at_fixed_rate(job, 0, HOUR);
    AWAIT(job->runs == 1);
    schedule(job, HOUR);
}

TEST(the_future_of_a_series_is_held_between_its_runs, CHECKS, CAN_DIE, TIMERS) {
    assert_reported(schedule_a_series_twice, "pool_schedule" HELD_FUTURE);
}

static void post_twice(struct job *job) {
    assert_ok(post_one(job));
    assert_ok(await_idle(NULL));
    post_one(job);
}

static void post_twice_to_the_pool(void) {
    post_twice(new_job());
}

static void post_twice_to_a_lane(void) {
    post_twice(on_lane(new_lane(1, 0), new_job()));
}

TEST(a_post_is_held_until_it_is_taken, CHECKS, CAN_DIE, COMPLETIONS || LANES) {
    if (COMPLETIONS)
        assert_reported(post_twice_to_the_pool, "pool_post" HELD_FUTURE);
    if (LANES)
        assert_reported(post_twice_to_a_lane, "pool_lane_post" HELD_FUTURE);
}

static int fork_so_many_times(struct job *job) {
    struct job *fork = job->data;
    REPEAT (job->value)
        pool_fork(&fork->future, task_of(fork));
    return 0;
}

static struct job *forgetful_job(int forks) {
    struct job *job = job_doing(fork_so_many_times, new_job());
    job->value = forks;
    return job;
}

static void fork_one_future_twice(void) {
    outcome(enqueue(forgetful_job(2)));
}

static void return_without_a_join(void) {
    outcome(enqueue(forgetful_job(1)));
}

static void return_from_a_fork_without_a_join(void) {
    outcome(enqueue(job_doing(fork_and_join_twice, forgetful_job(1))));
}

TEST(a_fork_that_is_not_joined_is_reported, CHECKS, CAN_DIE, STEALING_QUEUE) {
    const char *line = "pool_fork, task work: it returned with a fork not joined; call pool_join";
    assert_reported(return_without_a_join, line);
    assert_reported(return_from_a_fork_without_a_join, line);
    assert_reported(fork_one_future_twice, "pool_fork" HELD_FUTURE);
}

/* Returns a new job in the group or on the lane of one that the first pool is running. */
static struct job *move_to_a_second_pool(pool_group *group, pool_lane *lane) {
    start(member(group, on_lane(lane, held_job())));
    assert_ok(create_pool(&pool));
    return member(group, on_lane(lane, new_job()));
}

static void join_the_group_of_another_pool(void) {
    execute(move_to_a_second_pool(new_group(), NULL));
}

static void await_the_group_of_another_pool(void) {
    await_its_group(move_to_a_second_pool(new_group(), NULL));
}

static void follow_the_group_of_another_pool(void) {
    follow(move_to_a_second_pool(new_group(), NULL)->group, new_job());
}

TEST(a_group_in_use_by_another_pool_is_reported, CHECKS, CAN_DIE, GROUPS) {
#define TAKEN_GROUP ": this group is in use by another pool; give each pool its own"
    assert_reported(join_the_group_of_another_pool, "pool_execute, task work" TAKEN_GROUP);
    assert_reported(await_the_group_of_another_pool, "pool_group_wait" TAKEN_GROUP);
    assert_reported(follow_the_group_of_another_pool, "pool_group_then, task work" TAKEN_GROUP);
}

static void join_the_lane_of_another_pool(void) {
    submit(move_to_a_second_pool(NULL, new_lane(1, 0)));
}

static void take_from_the_lane_of_another_pool(void) {
    take_one(move_to_a_second_pool(NULL, new_lane(1, 0)));
}

TEST(a_lane_in_use_by_another_pool_is_reported, CHECKS, CAN_DIE, LANES) {
#define TAKEN_LANE ": this lane is in use by another pool; give each pool its own"
    assert_reported(join_the_lane_of_another_pool, "pool_submit, task work" TAKEN_LANE);
    assert_reported(take_from_the_lane_of_another_pool, "pool_lane_take" TAKEN_LANE);
}
#endif
