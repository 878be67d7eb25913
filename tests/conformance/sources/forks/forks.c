/* Work stealing: fork and join. */
#include "support/suite.h"

#define HAS_DEEP_STACK (STACK_SIZE >= 1024L * 1024)

static void fork_job(struct job *job) {
    record(job, 0);
    pool_fork(&job->future, task_of(job));
}

static int join_job(struct job *job) {
    int status = pool_join(&job->future);
    assert_int_equal(status, job->future.result.work < 0 ? EIO : 0);
    return job->future.result.work;
}

static int fork_and_join(struct job *job) {
    fork_job(job->data);
    return join_job(job->data);
}

/* Counts the leaves of a binary tree `value` deep. Levels take turns at the order of joining. */
static int count_leaves(struct job *job) {
    if (job->value == 0) {
        if (job->data)
            work(job->data);
        return 1;
    }
    struct job halves[2];
    REPEAT (2) {
        halves[round] = (struct job){.body = count_leaves, .data = job->data};
        halves[round].value = job->value - 1;
        fork_job(&halves[round]);
    }
    int first = join_job(&halves[job->value % 2]);
    return first + join_job(&halves[1 - job->value % 2]);
}

/* `leaf`, unless NULL, is run at each leaf. */
static struct job *tree(int depth, struct job *leaf) {
    struct job *job = job_doing(count_leaves, leaf);
    job->value = depth;
    if (leaf)
        leaf->taken = 1 << depth;
    return job;
}

TEST(recursion_finishes_and_runs_each_fork_once, STEALING_QUEUE, HAS_DEEP_STACK) {
    REPEAT (10)
        assert_int_equal(result_of(tree(round, new_job())), 1 << round);
}

TEST(
    recursion_finishes_on_one_worker_in_any_join_order, STEALING_QUEUE, QUEUES(0), HAS_DEEP_STACK) {
    hold_workers(FRONT - 1);
    assert_int_equal(result_of(tree(8, NULL)), 1 << 8);
    assert_int_equal(STEALING_STAT(stolen), 0);
}

TEST(recursions_from_many_submissions_share_the_workers, STEALING_QUEUE, HAS_DEEP_STACK) {
    struct job *first = new_jobs(0);
    REPEAT (16)
        enqueue(tree(6, NULL));
    FOR_EACH (job, first, 16) {
        assert_ok(outcome(job));
        assert_int_equal(job->future.result.work, 1 << 6);
    }
}

enum { MANY_FORKS = LARGE_ARGUMENTS ? 1 : 100000 };

static int fork_many_then_join(struct job *job) {
    static pool_future futures[MANY_FORKS];
    struct job *child = job->data;
    child->taken = MANY_FORKS;
    REPEAT (MANY_FORKS)
        pool_fork(&futures[round], task_of(child));
    REPEAT (MANY_FORKS)
        assert_ok(pool_join(&futures[round]));
    return 0;
}

TEST(a_hundred_thousand_forks_may_come_before_the_first_join, STEALING_QUEUE, MAX <= THREAD_LIMIT,
    !LARGE_ARGUMENTS) {
    struct job *child = new_job();
    assert_ok(result_of(job_doing(fork_many_then_join, child)));
    assert_int_equal(child->runs, MANY_FORKS);
}

static int fork_then_compute(struct job *job) {
    struct job *child = job->data;
    fork_job(child);
    while (child->runs == 0) {
    }
    return join_job(child);
}

static int fork_then_block(struct job *job) {
    fork_job(job->data);
    wait_at_gate(job);
    return join_job(job->data);
}

TEST(a_fork_is_stolen_while_its_forker_computes, STEALING_QUEUE, RUNS_AT_ONCE(2)) {
    REPEAT (20) {
        struct job *child = new_job();
        struct job *parent = job_doing(fork_then_compute, child);
        assert_int_equal(result_of(parent), child->value);
        assert_true(child->thread != parent->thread);
        if (round % 4 == 0)
            await_workers_asleep();
    }
    assert_int_equal(STEALING_STAT(stolen), 20);
}

TEST(a_fork_is_stolen_while_its_forker_blocks, STEALING_QUEUE, RUNS_AT_ONCE(2)) {
    struct job *child = new_job();
    enqueue(job_doing(fork_then_block, child));
    AWAIT(child->runs == 1);
}

/* Forks `value` jobs, waits at its gate, and joins them oldest first. */
static int fork_several_then_block(struct job *job) {
    FOR_EACH (child, job->data, job->value)
        fork_job(child);
    wait_at_gate(job);
    FOR_EACH (child, job->data, job->value)
        join_job(child);
    return 0;
}

static struct job *forker_of(struct job *first, int count) {
    struct job *job = job_doing(fork_several_then_block, first);
    job->value = count;
    return job;
}

TEST(a_thief_takes_the_oldest_fork_first, STEALING_QUEUE, QUEUES(0), RUNS_AT_ONCE(2)) {
    hold_workers(FRONT - 2);
    struct job *children = new_jobs(8);
    enqueue(forker_of(children, 8));
    assert_ran_in_order(children, 8);
}

TEST(forks_that_block_are_spread_over_every_idle_worker, STEALING_QUEUE, RUNS_AT_ONCE(3)) {
    struct job *children = new_jobs(ABREAST - 1);
    FOR_EACH (child, children, ABREAST - 1)
        child->held = true;
    enqueue(forker_of(children, ABREAST - 1));
    FOR_EACH (child, children, ABREAST - 1)
        AWAIT(child->starts == 1);
}

TEST(a_join_never_starts_a_submitted_task, STEALING_QUEUE, QUEUES(1), RUNS_AT_ONCE(2)) {
    hold_workers(FRONT - 2);
    struct job *child = held_job();
    struct job *parent = enqueue(job_doing(fork_then_block, child));
    AWAIT(child->starts == 1);
    struct job *submitted = fill(1);
    release(parent);
    await_workers_asleep();
    assert_int_equal(submitted->starts, 0);
    release(child);
    assert_ok(outcome(parent));
}

static pthread_mutex_t joiners_mutex = PTHREAD_MUTEX_INITIALIZER;

static int take_the_mutex(struct job *job) {
    assert_ok(pthread_mutex_lock(&joiners_mutex));
    assert_ok(pthread_mutex_unlock(&joiners_mutex));
    return job->value;
}

static int join_under_the_mutex(struct job *job) {
    assert_ok(pthread_mutex_lock(&joiners_mutex));
    int result = fork_then_block(job);
    assert_ok(pthread_mutex_unlock(&joiners_mutex));
    return result;
}

TEST(a_join_never_runs_a_strangers_fork, STEALING_QUEUE, QUEUES(0), RUNS_AT_ONCE(3)) {
    struct job *other = hold_workers(FRONT - 2);
    struct job *child = held_job();
    struct job *parent = enqueue(job_doing(join_under_the_mutex, child));
    AWAIT(child->starts == 1);

    struct job *stranger = job_doing(take_the_mutex, NULL);
    other->body = fork_and_join;
    other->data = job_doing(fork_then_block, stranger);
    release(other);
    AWAIT(stranger->taken == 1);
    release(parent);
    await_workers_asleep();
    assert_int_equal(stranger->starts, 0);
    release(child);
    assert_ok(outcome(parent));
}

TEST(a_join_runs_the_forks_of_its_stolen_fork, STEALING_QUEUE, QUEUES(0), RUNS_AT_ONCE(2)) {
    hold_workers(FRONT - 2);
    struct job *grandchild = new_job();
    struct job *child = job_doing(fork_then_compute, grandchild);
    child->held = true;
    struct job *parent = enqueue(job_doing(fork_then_block, child));
    AWAIT(child->starts == 1);
    release(parent);
    await_workers_asleep();
    release(child);
    assert_ok(outcome(parent));
    assert_int_equal(grandchild->thread, parent->thread);
}

enum { CHAINS = 40, CHAIN_LENGTH = 6 };

/* `value` is how deep in its chain this fork is. Its pause lets thieves and joins cross. */
static int extend_chain(struct job *job) {
    static _Thread_local int links_on_this_stack;
    assert_true(++links_on_this_stack <= job->value);
    struct job next = {.body = extend_chain, .value = job->value + 1};
    if (job->value < CHAIN_LENGTH)
        fork_job(&next);
    let_time_pass(MILLISECOND / 100);
    int length = job->value < CHAIN_LENGTH ? join_job(&next) : job->value;
    links_on_this_stack--;
    return length;
}

static int fork_chains(struct job *job) {
    struct job *chains = job->data;
    FOR_EACH (chain, chains, CHAINS) {
        chain->body = extend_chain;
        chain->value = 1;
        fork_job(chain);
    }
    REPEAT (CHAINS)
        assert_int_equal(join_job(&chains[CHAINS - 1 - round]), CHAIN_LENGTH);
    return 0;
}

TEST(a_stack_is_never_deeper_than_the_recursion, STEALING_QUEUE, HAS_DEEP_STACK) {
    assert_ok(result_of(job_doing(fork_chains, new_jobs(CHAINS))));
}

TEST(join_gives_a_forks_failure_and_forks_meet_no_hook_or_counter, STEALING_QUEUE) {
    struct job *child = failing_job();
    struct job *parent = job_doing(fork_and_join, child);
    assert_int_equal(result_of(parent), child->value);
    assert_int_equal(child->befores + child->failures + child->afters, 0);
    assert_ok(await_idle(NULL));
    assert_int_equal(STAT(accepted), 1);
    assert_int_equal(STAT(completed), 1);
    assert_int_equal(STAT(failed), 1);
}

TEST(off_a_worker_a_fork_runs_at_once, STEALING_QUEUE) {
    struct job *job = new_job();
    fork_job(job);
    assert_int_equal(job->thread, thread_id());
    assert_int_equal(join_job(job), job->value);
}

TEST(a_fork_sees_the_stop_request_of_its_root, STEALING_QUEUE) {
    struct job *child = stoppable_job();
    struct job *root = enqueue(job_doing(MAX > 1 ? fork_then_block : fork_and_join, child));
    AWAIT(child->starts == 1);
    assert_int_equal(pool_cancel(&root->future, true), EBUSY);
    AWAIT(child->runs == 1);
    assert_true(child->stopped);
}

TEST(shutdown_now_in_mid_recursion_lets_every_fork_run, STEALING_QUEUE, HAS_DEEP_STACK) {
    struct job *leaf = held_job();
    struct job *root = enqueue(tree(8, leaf));
    AWAIT(leaf->starts > 0);
    assert_int_equal(stop_now(), 0);
    release(leaf);
    assert_ok(outcome(root));
    assert_int_equal(leaf->runs, 1 << 8);
}

static int submit_and_get(struct job *job) {
    assert_ok(submit(job->data));
    return outcome(job->data);
}

TEST(an_untimed_get_on_a_worker_runs_the_awaited_task, STEALING_QUEUE, QUEUES(0)) {
    hold_workers(FRONT - 1);
    struct job *child = new_job();
    struct job *parent = job_doing(submit_and_get, child);
    assert_ok(result_of(parent));
    assert_int_equal(child->thread, parent->thread);
    assert_int_equal(child->afters, HAS_AFTER_TASK);
}

static int get_outcome_of_data(struct job *job) {
    return outcome(job->data);
}

TEST(an_untimed_get_on_a_worker_also_runs_a_task_from_outside, STEALING_QUEUE, QUEUES(1)) {
    struct job *getter = occupy();
    getter->body = get_outcome_of_data;
    getter->data = fill(1);
    release(getter);
    assert_ok(outcome(getter));
    assert_ok(getter->future.result.work);
}

static int submit_three(struct job *job) {
    FOR_EACH (child, job->data, 3)
        assert_ok(submit(child));
    return 0;
}

TEST(a_workers_own_submissions_run_oldest_first_and_before_those_from_outside, STEALING_QUEUE,
    QUEUES(1)) {
    struct job *parent = occupy();
    parent->body = submit_three;
    parent->data = new_jobs(3);
    fill(1);
    release(parent);
    assert_ran_in_order(parent->data, 4);
}

static int submit_three_then_sleep(struct job *job) {
    submit_three(job);
    pool_sleep(POOL_FOREVER);
    return 0;
}

TEST(a_workers_own_submissions_reach_idle_workers, STEALING_QUEUE, RUNS_AT_ONCE(2)) {
    struct job *children = new_jobs(3);
    enqueue(job_doing(submit_three_then_sleep, children));
    FOR_EACH (child, children, 3)
        AWAIT(child->runs == 1);
    stop_now();
}

TEST(a_workers_own_submissions_can_be_cancelled_and_stopped, STEALING_QUEUE, QUEUES(0)) {
    hold_workers(FRONT - 1);
    struct job *children = new_jobs(3);
    enqueue(job_doing(submit_three_then_sleep, children));
    AWAIT(children[2].taken == 1);
    assert_int_equal(STAT(queued), 3);
    assert_ok(pool_cancel(&children[1].future, false));
    assert_int_equal(stop_now(), 2);
    FOR_EACH (child, children, 3)
        assert_dropped(child);
}

TEST(a_task_may_still_submit_after_shutdown_and_fork_after_shutdown_now, STEALING_QUEUE) {
    REPEAT (2) {
        struct job *child = new_job();
        struct job *parent = hold_workers(1);
        pool_shutdown(pool);
        if (round == 1)
            stop_now();
        parent->body = round ? fork_and_join : submit_and_get;
        parent->data = child;
        release(parent);
        assert_ok(await_termination(NULL));
        assert_int_equal(child->runs, 1);
        reopen_pool();
    }
}

/* Recurses `value` deep, and gives the stack that each level takes. */
static int measure_level(struct job *job) {
    char *frame = __builtin_frame_address(0);
    if (job->value == 0)
        return (int)((char *)job->data - frame);
    struct job child = {.body = measure_level, .data = frame, .value = job->value - 1};
    fork_job(&child);
    return join_job(&child);
}

TEST(a_large_frame_in_one_task_does_not_inflate_the_recursion_of_another, STEALING_QUEUE,
    SEVERAL_TASKS, QUEUES(0), HAS_DEEP_STACK) {
    hold_workers(FRONT - 1);
    assert_ok(pool_invoke(pool, &new_job()->future, pool_task_use_large_frame()));
    struct job *job = job_doing(measure_level, NULL);
    job->value = 3;
    int level = result_of(job);
    assert_true(level > 0 && level < LARGE_FRAME / 10);
}
