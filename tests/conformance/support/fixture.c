#include "suite.h"

pool_executor *pool;
static long bytes_at_start;

int create_pool(pool_executor **created) {
    return pool_create(created, &(pool_options){.context = &pool, .cpus = CPUS});
}

void set_up(void) {
    bytes_at_start = bytes_held();
    assert_ok(create_pool(&pool));
}

void tear_down(void) {
    close_pool();
}

static void assert_at_its_end(void) {
    pool_stats stats = pool_get_stats(pool);
    assert_int_equal(stats.accepted, stats.completed + stats.dropped);
    assert_int_equal(stats.queued, 0);
    assert_int_equal(stats.active, 0);
    assert_int_equal(stats.workers, 0);
    bool has_own_sizes = BLOCKING || stats.core_size != CORE || stats.max_size != MAX;
    assert_true(RESIZABLE || stats.peak_workers <= (has_own_sizes ? stats.max_size : PEAK));
}

void close_pool(void) {
    release_all();
    if (pool) {
        terminate();
        assert_at_its_end();
        assert_ok(destroy(NULL));
        pool_is_gone();
    }
    settle_ledger();
    reset_probes();
    forget_loops();
    assert_int_equal(threads_running(), 0);
    assert_int_equal(threads_unjoined(), 0);
    assert_int_equal(descriptors_held(), 0);
    assert_int_equal(bytes_held(), bytes_at_start);
}

void reopen_pool(void) {
    close_pool();
    set_up();
}

void reopen_with(pool_options options) {
    close_pool();
    options.context = &pool;
    options.cpus = CPUS;
    assert_ok(pool_create(&pool, &options));
}

bool are_legal(pool_options options) {
    pool_executor *created = pool;
    fail_requests_from(MEMORY, 1);
    int status = pool_create(&created, &options);
    stop_failing();
    assert_true(status == ENOMEM || status == EINVAL);
    assert_ptr_equal(created, NULL);
    return status == ENOMEM;
}

pool_options with_core_size(unsigned size) {
    pool_options both = OPTIONS(.core_size = size, .max_size = size);
    return are_legal(both) ? both : OPTIONS(.core_size = size);
}

void pool_is_gone(void) {
    pool = NULL;
}

void terminate(void) {
    pool_shutdown(pool);
    assert_ok(await_termination(NULL));
}

int stop_now(void) {
    return (int)pool_shutdown_now(pool, NULL, 0);
}

struct job *hold_workers(int count) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count) {
        job->held = true;
        assert_ok(submit(job));
        AWAIT(job->starts > 0);
    }
    return first;
}

struct job *occupy(void) {
    return hold_workers(FRONT);
}

struct job *fill(int count) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count)
        assert_ok(submit(job));
    return first;
}

struct crowd saturate(void) {
    struct crowd crowd;
    crowd.running = occupy();
    crowd.waiting = fill(CAPACITY);
    crowd.extra = hold_workers(PEAK - FRONT);
    return crowd;
}

void grow_to_peak(void) {
    if (CAN_FILL)
        saturate();
    else
        occupy();
    assert_int_equal(STAT(workers), PEAK);
}

static int await_its_data(struct job *job) {
    return outcome(job->data);
}

int result_on_last_worker(struct job *job) {
    job->held = true;
    start(job);
    REPEAT (FRONT - 1)
        start(job_doing(await_its_data, job));
    release(job);
    assert_ok(outcome(job));
    assert_ok(await_idle(NULL));
    return job->future.result.work;
}

void assert_ran_in_order(struct job *first, int count) {
    FOR_EACH (job, first, count) {
        AWAIT(job->runs == 1);
        assert_true(job == first || job[-1].turn < job->turn);
    }
}

void assert_dropped(struct job *job) {
    assert_int_equal(state_of(job), POOL_CANCELLED);
    assert_int_equal(pool_get(&job->future, 0), ECANCELED);
    assert_int_equal(job->drops, 1);
    assert_int_equal(job->starts, 0);
}

void assert_untouched(struct job *job) {
    assert_int_equal(state_of(job), POOL_CANCELLED);
    assert_int_equal(job->starts + job->drops + job->befores + job->afters, 0);
}
