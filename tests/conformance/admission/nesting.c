/* User code that runs inside a call, and makes that call again, is refused before the stack ends.
 */
#include "support/suite.h"

#define CAN_NEST (SATURABLE && STACK_SIZE >= 64L * 1024 && STACK_SIZE <= 64L * 1024 * 1024)

static struct {
    uintptr_t start;
    size_t depth; /* in bytes, at the first refusal */
    int refusal;
} nest;

static int hand_in_again(struct job *job) {
    volatile char frame[4096]; /* ThreadSanitizer can follow only so many calls */
    frame[0] = 0;
    int status = nest.refusal ? 0 : execute(job);
    if (status != 0 && !nest.refusal) {
        nest.refusal = status;
        nest.depth = nest.start - (uintptr_t)__builtin_frame_address(0);
    }
    return frame[0];
}

static int start_nesting(struct job *job) {
    nest.start = (uintptr_t)__builtin_frame_address(0);
    return hand_in_again(job->data);
}

static void assert_refused_in_time(struct job *running, struct job *job, int64_t stack_size) {
    nest.refusal = 0;
    running->body = start_nesting;
    running->data = job;
    release(running);
    assert_ok(outcome(running));
    assert_int_equal(nest.refusal, BLOCK_POLICY ? EDEADLK : EAGAIN);
    assert_true((int64_t)nest.depth > stack_size / 2 && (int64_t)nest.depth < stack_size / 8 * 7);
}

#define RUNS_ON_WORKER (CALLER_RUNS_POLICY || (BLOCK_POLICY && PLAIN_POOL && MAX > 1))

TEST(a_task_that_hands_in_its_next_step_to_a_full_pool_is_refused_in_time, CAN_NEST,
    RUNS_ON_WORKER) {
    struct job *running = saturate().running;
    assert_refused_in_time(running, job_doing(hand_in_again, NULL), STACK_SIZE);
}

TEST(the_limit_on_nesting_follows_the_stack_size_in_the_options, CAN_NEST, RUNS_ON_WORKER,
    CONFIGURABLE) {
    enum { SMALL_STACK = 512 * 1024 };
    reopen_with(OPTIONS(.stack_size = SMALL_STACK));
    struct job *running = saturate().running;
    assert_refused_in_time(running, job_doing(hand_in_again, NULL), SMALL_STACK);
}

TEST(a_drop_function_that_hands_its_task_in_again_is_refused_in_time, CAN_NEST,
    DISCARD_POLICY || DISCARD_OLDEST_POLICY) {
    struct crowd crowd = saturate();
    FOR_EACH (job, crowd.waiting, CAPACITY)
        job->on_drop = hand_in_again;
    struct job *job = new_job();
    job->on_drop = hand_in_again;
    assert_refused_in_time(crowd.running, job, STACK_SIZE);
}

TEST(an_on_saturated_that_hands_the_task_in_again_is_refused_in_time, CAN_NEST, HAS_ON_SATURATED) {
    struct job *running = saturate().running;
    set_probe(SATURATED, hand_in_again);
    assert_refused_in_time(running, new_job(), STACK_SIZE);
}

static void *nest_here(void *job) {
    nest.refusal = 0;
    nest.start = (uintptr_t)__builtin_frame_address(0);
    hand_in_again(job);
    return NULL;
}

#if ON_POSIX
/* The test brings the stack, since glibc may reuse a larger one. ThreadSanitizer would fill it. */
TEST(the_limit_on_nesting_follows_the_stack_of_a_submitter, CAN_NEST, CALLER_RUNS_POLICY,
    KNOWS_STACKS, !UNDER_TSAN) {
    saturate();
    for (size_t size = (size_t)256 * 1024; size <= (size_t)16 * 1024 * 1024; size *= 8) {
        pthread_attr_t attributes;
        pthread_t thread;
        assert_ok(pthread_attr_init(&attributes));
        void *stack = (aligned_alloc)((size_t)64 * 1024, size);
        assert_ok(pthread_attr_setstack(&attributes, stack, size));
        assert_ok(
            (pthread_create)(&thread, &attributes, nest_here, job_doing(hand_in_again, NULL)));
        assert_ok((pthread_join)(thread, NULL));
        assert_ok(pthread_attr_destroy(&attributes));
        (free)(stack);
        assert_int_equal(nest.refusal, EAGAIN);
        assert_true(nest.depth > size / 2 && nest.depth < size / 8 * 7);
    }
}
#endif

TEST(nested_runs_on_the_main_thread_are_refused_in_time, CAN_NEST, CALLER_RUNS_POLICY,
    KNOWS_STACKS) {
    saturate();
    nest_here(job_doing(hand_in_again, NULL));
    assert_int_equal(nest.refusal, EAGAIN);
    assert_true(nest.depth > (size_t)512 * 1024);
}
