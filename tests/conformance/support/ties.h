/* Jobs in groups and on lanes. task_of gives a task its job's `group` and `lane`. */
#ifndef TIES_H
#define TIES_H

#include "absent.h"
#include "jobs.h"

#if !GROUPS
typedef struct pool_group {
    bool cancel_on_failure;
    int64_t time_limit;
    struct pool_group *parent;
    int error;
} pool_group;
ABSENT pool_task pool_in_group(pool_group *, pool_task);
ABSENT int pool_group_wait(pool_executor *, pool_group *, int64_t);
ABSENT void pool_group_cancel(pool_executor *, pool_group *, bool);
ABSENT int pool_group_then(pool_executor *, pool_group *, pool_task);
#endif

#if !LANES
typedef struct pool_lane {
    unsigned width;
    size_t capacity;
} pool_lane;
ABSENT pool_task pool_on_lane(pool_lane *, pool_task);
ABSENT int pool_lane_await_idle(pool_executor *, pool_lane *, int64_t);
ABSENT void pool_lane_close(pool_executor *, pool_lane *);
ABSENT int pool_lane_post(pool_executor *, pool_lane *, pool_future *, pool_task, int64_t);
ABSENT int pool_lane_take(pool_executor *, pool_lane *, pool_future **, int64_t);
#endif

pool_task with_ties(pool_task task, const struct job *job);

/* These outlast the test's pool. A test may have 64 of each in use. */
pool_group *new_group(void);
pool_lane *new_lane(unsigned width, size_t capacity);

/* Each returns the job. */
struct job *member(pool_group *group, struct job *job);
struct job *on_lane(pool_lane *lane, struct job *job);
/* Each enqueues so many new jobs, and returns the first. */
struct job *fill_group(pool_group *group, int count);
struct job *fill_lane(pool_lane *lane, int count);

/* Hands in without a future, and without meeting the policy. */
int execute_patiently(struct job *job);
/* The same with the job's future. */
int submit_patiently(struct job *job);
/* Posts to the job's lane. */
int post_in_order(struct job *job, int64_t timeout);
/* Waits for the lane's next post. */
struct job *take_in_order(pool_lane *lane);
/* Makes the job the group's `next`. */
int follow(pool_group *group, struct job *job);

/* Submits the job after these others, of which any may be NULL. */
int submit_after_jobs(struct job *job, struct job *first, struct job *second);
/* The same after one, and it must be taken. Returns the job. */
struct job *put_after(struct job *predecessor, struct job *job);

int group_outcome(pool_group *group);
int drain_lane(pool_lane *lane);
/* The same for the job's group or lane, as actions. */
int await_its_group(struct job *job);
int await_its_lane(struct job *job);

#endif
