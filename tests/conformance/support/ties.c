#include "suite.h"

enum { TIES_IN_USE = 64 };

pool_task with_ties(pool_task task, const struct job *job) {
#if GROUPS
    assert_ptr_equal(task.group, NULL);
    task = pool_in_group(job->group, task);
#endif
#if LANES
    assert_ptr_equal(task.lane, NULL);
    task = pool_on_lane(job->lane, task);
#endif
    (void)job;
    return task;
}

pool_group *new_group(void) {
    static pool_group groups[TIES_IN_USE];
    static size_t made;
    return memset(&groups[made++ % TIES_IN_USE], 0, sizeof *groups);
}

pool_lane *new_lane(unsigned width, size_t capacity) {
    static pool_lane lanes[TIES_IN_USE];
    static size_t made;
    pool_lane *lane = &lanes[made++ % TIES_IN_USE];
    *lane = (pool_lane){.width = width, .capacity = capacity};
    return lane;
}

struct job *member(pool_group *group, struct job *job) {
    job->group = group;
    return job;
}

struct job *on_lane(pool_lane *lane, struct job *job) {
    job->lane = lane;
    return job;
}

struct job *fill_group(pool_group *group, int count) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count)
        enqueue(member(group, job));
    return first;
}

struct job *fill_lane(pool_lane *lane, int count) {
    struct job *first = new_jobs(count);
    FOR_EACH (job, first, count)
        enqueue(on_lane(lane, job));
    return first;
}

int execute_patiently(struct job *job) {
    return record(job, pool_try_execute(pool, task_of(job), POOL_FOREVER));
}

int submit_patiently(struct job *job) {
    return record(job, pool_try_submit(pool, &job->future, task_of(job), POOL_FOREVER));
}

int post_in_order(struct job *job, int64_t timeout) {
    return record(job, pool_lane_post(pool, job->lane, &job->future, task_of(job), timeout));
}

struct job *take_in_order(pool_lane *lane) {
    pool_future *done = NULL;
    note_wait("pool_lane_take");
    assert_ok(pool_lane_take(pool, lane, &done, POOL_FOREVER));
    struct job *job = job_of(&done->task);
    assert_ptr_equal(done, &job->future);
    job->returns += state_of(job) == POOL_CANCELLED;
    return job;
}

int follow(pool_group *group, struct job *job) {
    return record(job, pool_group_then(pool, group, task_of(job)));
}

int submit_after_jobs(struct job *job, struct job *first, struct job *second) {
    pool_future *futures[] = {first ? &first->future : NULL, second ? &second->future : NULL};
    return record(job, pool_submit_after(pool, &job->future, task_of(job), futures, 2));
}

struct job *put_after(struct job *predecessor, struct job *job) {
    assert_ok(submit_after_jobs(job, predecessor, NULL));
    return job;
}

int group_outcome(pool_group *group) {
    note_wait("pool_group_wait");
    return pool_group_wait(pool, group, POOL_FOREVER);
}

int drain_lane(pool_lane *lane) {
    note_wait("pool_lane_await_idle");
    return pool_lane_await_idle(pool, lane, POOL_FOREVER);
}

int await_its_group(struct job *job) {
    return group_outcome(job->group);
}

int await_its_lane(struct job *job) {
    return drain_lane(job->lane);
}
