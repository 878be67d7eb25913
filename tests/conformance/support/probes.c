#include "suite.h"

static _Atomic(job_action *) probes[HOOKS];
static atomic_int hook_calls[HOOKS], other_calls;

void set_probe(enum hook hook, job_action *probe) {
    probes[hook] = probe;
}

int refuse_to_start(struct job *job) {
    (void)job;
    return 1;
}

int calls_of(enum hook hook) {
    return PEEK(hook_calls[hook]);
}

int hooks_around_other_tasks(void) {
    return PEEK(other_calls);
}

void reset_probes(void) {
    other_calls = 0;
    for (int hook = 0; hook < HOOKS; hook++) {
        set_probe((enum hook)hook, NULL);
        hook_calls[hook] = 0;
    }
}

static int enter_hook(enum hook hook, pool_executor *owner, struct job *job) {
    assert_ptr_equal(pool_current(), owner);
    assert_ptr_equal(pool_context(owner), &pool);
    job_action *probe = probes[hook];
    int status = probe ? probe(job) : 0;
    TALLY(hook_calls[hook], 1);
    return status;
}

int hook_on_thread_start(pool_executor *owner) {
    return enter_hook(THREAD_START, owner, NULL);
}

void hook_on_thread_stop(pool_executor *owner) {
    enter_hook(THREAD_STOP, owner, NULL);
}

void hook_on_terminated(pool_executor *owner) {
    enter_hook(TERMINATED, owner, NULL);
}

void hook_on_done(pool_executor *owner, pool_future *future) {
    struct job *job = job_of(&future->task);
    assert_true(pool_get(future, 0) != ETIMEDOUT);
    job->returns += pool_get_state(future) == POOL_CANCELLED;
    enter_hook(DONE, owner, job);
}

#define TASK_HOOK(name, hook, counter)                                                             \
    void name(pool_executor *owner, const pool_task *task) {                                       \
        struct job *job = job_of(task);                                                            \
        TALLY(other_calls, !job);                                                                  \
        if (job) {                                                                                 \
            enter_hook(hook, owner, job);                                                          \
            TALLY(job->counter, 1);                                                                \
        }                                                                                          \
    }

TASK_HOOK(hook_before_task, BEFORE, befores)
TASK_HOOK(hook_after_task, AFTER, afters)
TASK_HOOK(hook_on_failure, FAILURE, failures)
TASK_HOOK(hook_on_saturated, SATURATED, saturations)
