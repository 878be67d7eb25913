#include "suite.h"

static void *make_call(void *argument) {
    struct call *call = argument;
    call->thread = thread_id();
    call->status = call->action(call->job);
    call->returned = true;
    return NULL;
}

struct call *in_background(job_action *action, struct job *job) {
    /* Not from the heap, which is counted and made to fail. */
    static struct call calls[32];
    static size_t next;
    struct call *call = &calls[next++ % (sizeof calls / sizeof *calls)];
    assert_true(call->action == NULL);
    *call = (struct call){.action = action, .job = job};
    call->handle = start_own_thread(make_call, call);
    return call;
}

struct call *blocked_in(job_action *action, struct job *job) {
    struct call *call = in_background(action, job);
    assert_blocked(call);
    return call;
}

void assert_blocked(struct call *call) {
    AWAIT(call->thread != 0);
    await_asleep(call->thread);
    assert_false(call->returned);
}

int finish(struct call *call) {
    note_wait("the end of a background call");
    join_own_thread(call->handle);
    call->action = NULL;
    return call->status;
}

int await_termination(struct job *job) {
    (void)job;
    note_wait("pool_await_termination");
    return pool_await_termination(pool, POOL_FOREVER);
}

int await_idle(struct job *job) {
    (void)job;
    note_wait("pool_await_idle");
    return pool_await_idle(pool, POOL_FOREVER);
}

int destroy(struct job *job) {
    (void)job;
    note_wait("pool_destroy");
    return pool_destroy(pool);
}
