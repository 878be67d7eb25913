/* The calls that only some pools have. The rest get stand-ins, so that every check is compiled for
 * every pool. */
#ifndef OPTIONAL_H
#define OPTIONAL_H

#include "pool.h"
#include "spec.h"

#define OPTIONAL __attribute__((weak))
OPTIONAL int pool_resize(pool_executor *, unsigned, unsigned);
OPTIONAL int pool_set_keep_alive(pool_executor *, int64_t);
OPTIONAL int pool_post(pool_executor *, pool_future *, pool_task);
OPTIONAL int pool_take(pool_executor *, pool_future **, int64_t);
OPTIONAL int pool_completion_fd(pool_executor *);
OPTIONAL int pool_schedule(pool_executor *, pool_future *, pool_task, int64_t);
OPTIONAL int pool_schedule_at_fixed_rate(
    pool_executor *, pool_future *, pool_task, int64_t, int64_t);
OPTIONAL int pool_schedule_with_fixed_delay(
    pool_executor *, pool_future *, pool_task, int64_t, int64_t);
OPTIONAL int pool_submit_after(
    pool_executor *, pool_future *, pool_task, pool_future *const *, size_t);
OPTIONAL void pool_fork(pool_future *, pool_task);
OPTIONAL int pool_join(pool_future *);
OPTIONAL int64_t pool_now(pool_executor *);
OPTIONAL int pool_advance(pool_executor *, int64_t);

#if !BLOCKING
struct job;
OPTIONAL pool_task pool_task_stall(struct job *);
#endif

#if !GROUPS
typedef struct pool_group {
    bool cancel_on_failure;
    int64_t time_limit;
    struct pool_group *parent;
    int error;
} pool_group;
OPTIONAL pool_task pool_in_group(pool_group *, pool_task);
OPTIONAL int pool_group_wait(pool_executor *, pool_group *, int64_t);
OPTIONAL void pool_group_cancel(pool_executor *, pool_group *, bool);
OPTIONAL int pool_group_then(pool_executor *, pool_group *, pool_task);
#endif

#if !LANES
typedef struct pool_lane {
    unsigned width;
    size_t capacity;
} pool_lane;
OPTIONAL pool_task pool_on_lane(pool_lane *, pool_task);
OPTIONAL int pool_lane_await_idle(pool_executor *, pool_lane *, int64_t);
OPTIONAL void pool_lane_close(pool_executor *, pool_lane *);
OPTIONAL int pool_lane_post(pool_executor *, pool_lane *, pool_future *, pool_task, int64_t);
OPTIONAL int pool_lane_take(pool_executor *, pool_lane *, pool_future **, int64_t);
#endif

#if LOOPS
#define SPAN_IN(future) ((future)->result.piece)
#else
#define SPAN_IN(future) ((future)->result.work)
struct loop;
OPTIONAL pool_task pool_task_piece(int, int, struct loop *);
OPTIONAL unsigned pool_loop_slot(void);
OPTIONAL int pool_for(pool_executor *, pool_future *, pool_task, size_t);
#endif

#endif
