#include "suite.h"

int64_t clock_time(void) {
    return MANUAL_CLOCK ? pool_now(pool_current() ? pool_current() : pool) : now();
}

void elapse(int64_t duration) {
    note_wait("pool_advance");
    if (MANUAL_CLOCK)
        assert_ok(pool_advance(pool, duration));
}

void pass_time(int64_t duration) {
    (MANUAL_CLOCK ? elapse : let_time_pass)(duration);
}

static int sleep_for_its_duration(struct job *job) {
    return pool_sleep(job->duration) == 0 ? job->value : -ECANCELED;
}

struct job *sleeping_job(int64_t duration) {
    struct job *job = job_doing(sleep_for_its_duration, NULL);
    job->duration = duration;
    return job;
}

static int64_t scheduled(struct job *job, int64_t delay, int status) {
    int64_t frozen = clock_time();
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
    freeze_clock();
    int64_t due = clock_time() + pool_get_delay(&job->future);
    thaw_clock();
    return due;
}

void call_off(struct job *job) {
    pool_cancel(&job->future, false);
    assert_int_equal(outcome(job), ECANCELED);
}
