/* Declares what this pool lacks, so that every test compiles and can say that it does not apply. */
#ifndef ABSENT_H
#define ABSENT_H

#include "pool.h"
#include "spec.h"

#define ABSENT __attribute__((weak))

#if !RESIZABLE
ABSENT int pool_resize(pool_executor *, unsigned, unsigned);
ABSENT int pool_set_keep_alive(pool_executor *, int64_t);
#endif

#if !CONFIGURABLE
#define POOL_NO_QUEUE SIZE_MAX
#endif

struct absent_options {
    unsigned core_size, max_size;
    size_t capacity, stack_size;
    int64_t keep_alive;
    const char *thread_name;
};

#if !COMPLETIONS && !HAS_ON_DONE
ABSENT int pool_post(pool_executor *, pool_future *, pool_task);
#endif
#if !COMPLETIONS
ABSENT int pool_take(pool_executor *, pool_future **, int64_t);
ABSENT int pool_completion_fd(pool_executor *);
ABSENT void *pool_completion_handle(pool_executor *);
#endif

#if !DEPENDENCIES
ABSENT int pool_submit_after(
    pool_executor *, pool_future *, pool_task, pool_future *const *, size_t);
#endif

#if TIMERS
#define TIMER_STAT(field) STAT(field)
#else
#define TIMER_STAT(field) (-1)
ABSENT int pool_schedule(pool_executor *, pool_future *, pool_task, int64_t);
ABSENT int pool_schedule_at_fixed_rate(pool_executor *, pool_future *, pool_task, int64_t, int64_t);
ABSENT int pool_schedule_with_fixed_delay(
    pool_executor *, pool_future *, pool_task, int64_t, int64_t);
ABSENT int64_t pool_get_delay(const pool_future *);
#endif

#if STEALING_QUEUE
#define STEALING_STAT(field) STAT(field)
#else
#define STEALING_STAT(field) (-1)
ABSENT void pool_fork(pool_future *, pool_task);
ABSENT int pool_join(pool_future *);
#endif

#if SEVERAL_TASKS
#define RESULT_OF(future, task) ((future).result.task)
#else
#define RESULT_OF(future, task) ((struct span){0})
ABSENT pool_task pool_task_ping(void);
ABSENT pool_task pool_task_stretch(struct span, double, char);
#endif

#if !HAS_STALL
ABSENT pool_task pool_task_stall(struct job *);
#endif

#if !(STEALING_QUEUE && SEVERAL_TASKS)
ABSENT pool_task pool_task_use_large_frame(void);
#endif

#endif
