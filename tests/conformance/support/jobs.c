#include "suite.h"

static struct job ledger[CAPACITY + 4 * THREAD_LIMIT + 2048];
static int ledger_size;
static atomic_int turns;

struct job *new_job(void) {
    assert_true((size_t)ledger_size < sizeof ledger / sizeof *ledger);
    struct job *job = &ledger[ledger_size++];
    *job = (struct job){.value = ledger_size};
    sem_init(&job->gate, 0, 0);
    return job;
}

struct job *new_jobs(int count) {
    struct job *first = &ledger[ledger_size];
    REPEAT (count)
        new_job();
    return first;
}

struct job *held_job(void) {
    struct job *job = new_job();
    job->held = true;
    return job;
}

struct job *failing_job(void) {
    struct job *job = new_job();
    job->value = -job->value;
    return job;
}

struct job *job_doing(job_action *body, void *data) {
    struct job *job = new_job();
    job->body = body;
    job->data = data;
    return job;
}

static int sleep_until_stopped(struct job *job) {
    assert_int_equal(pool_sleep(POOL_FOREVER), ECANCELED);
    return -job->value;
}

struct job *stoppable_job(void) {
    return job_doing(sleep_until_stopped, NULL);
}

int work(struct job *job) {
    job->turn = TALLY(turns, 1);
    job->thread = thread_id();
    job->worker = pool_worker_index();
    job->started_at = clock_time();
    job->starts++;
    if (job->held)
        wait_at_gate(job);
    int result = job->body ? job->body(job) : job->value;
    job->stopped = pool_stop_requested();
    job->runs++;
    return result;
}

#if HAS_STALL
int stall(struct job *job) {
    return work(job);
}
#endif

void forget(struct job *job) {
    if (job->on_drop)
        job->on_drop(job);
    job->drops++;
}

pool_task task_of(struct job *job) {
    pool_task task = job->blocks ? pool_task_stall(job) : pool_task_work(job);
    assert_int_equal(task.priority, 0);
    task.priority = job->priority;
    return with_ties(task, job);
}

struct job *job_of(const pool_task *task) {
#if HAS_STALL
    if (task->kind == POOL_TASK_STALL)
        return task->args.stall.job;
#endif
    return task->kind == POOL_TASK_WORK ? task->args.work.job : NULL;
}

int record(struct job *job, int status) {
    if (status == 0)
        TALLY(job->taken, 1);
    return status;
}

int execute(struct job *job) {
    return record(job, pool_execute(pool, task_of(job)));
}

int submit(struct job *job) {
#ifdef WITHOUT_FUTURES
    return execute(job);
#else
    return record(job, pool_submit(pool, &job->future, task_of(job)));
#endif
}

struct job *enqueue(struct job *job) {
#ifdef WITHOUT_FUTURES
    assert_ok(record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER)));
#else
    assert_ok(record(job, pool_try_submit(pool, &job->future, task_of(job), POOL_FOREVER)));
#endif
    return job;
}

struct job *start(struct job *job) {
    enqueue(job);
    AWAIT(job->starts > 0);
    return job;
}

int outcome(struct job *job) {
    note_wait("pool_get");
    return pool_get(&job->future, POOL_FOREVER);
}

int result_of(struct job *job) {
    int status = outcome(enqueue(job));
    assert_int_equal(status, job->future.result.work < 0 ? EIO : 0);
    return job->future.result.work;
}

pool_state state_of(struct job *job) {
    return pool_get_state(&job->future);
}

void wait_at_gate(struct job *job) {
    while (sem_wait(&job->gate) != 0)
        assert_int_equal(errno, EINTR);
    release(job);
}

void release(struct job *job) {
    sem_post(&job->gate);
}

void release_all(void) {
    FOR_EACH (job, ledger, ledger_size)
        release(job);
}

void settle_ledger(void) {
    FOR_EACH (job, ledger, ledger_size) {
        assert_int_equal((job->series ? 0 : job->runs) + job->drops + job->returns, job->taken);
#ifndef WITHOUT_FUTURES
        assert_true(state_of(job) != POOL_PENDING && state_of(job) != POOL_RUNNING);
#endif
        sem_destroy(&job->gate);
    }
    ledger_size = 0;
}
