#include "suite.h"

static int64_t scheduled(struct job *job, int64_t delay, int status) {
    int64_t frozen = now();
    thaw_clock();
    assert_ok(record(job, status));
    return delay > INT64_MAX - frozen ? INT64_MAX : frozen + GREATER(delay, 0);
}

int64_t schedule(struct job *job, int64_t delay) {
    freeze_clock();
    return scheduled(job, delay, pool_schedule(pool, &job->future, task_of(job), delay));
}

int64_t schedule_at_fixed_rate(struct job *job, int64_t delay, int64_t period) {
    job->series = true;
    freeze_clock();
    return scheduled(
        job, delay, pool_schedule_at_fixed_rate(pool, &job->future, task_of(job), delay, period));
}

int64_t schedule_with_fixed_delay(struct job *job, int64_t delay, int64_t gap) {
    job->series = true;
    freeze_clock();
    return scheduled(
        job, delay, pool_schedule_with_fixed_delay(pool, &job->future, task_of(job), delay, gap));
}

int64_t due_time(struct job *job) {
    int64_t frozen = freeze_clock();
    int64_t delay = pool_get_delay(&job->future);
    thaw_clock();
    return frozen + delay;
}

void call_off(struct job *job) {
    pool_cancel(&job->future, false);
    assert_int_equal(outcome(job), ECANCELED);
}
