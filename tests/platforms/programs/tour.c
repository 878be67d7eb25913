/* Goes once through every part of the platform contract. tour() gives 0, or the line that failed.
 */
#include "alarms.h"
#include "splitter.h"

#include <errno.h>

#define EXPECT(condition)                                                                          \
    if (!(condition))                                                                              \
    return __LINE__

int echo(int value) {
    alarms_sleep(ALARMS_MILLISECONDS(value));
    return value;
}

int fibonacci(int n) {
    if (n < 2)
        return n;
    splitter_future part;
    splitter_fork(&part, splitter_task_fibonacci(n - 1));
    int rest = fibonacci(n - 2);
    splitter_join(&part);
    return part.result.fibonacci + rest;
}

static int wait_and_wake(void) {
    static alarms_future job;
    alarms_executor *pool;
    alarms_future *done;
    EXPECT(alarms_create(&pool, NULL) == 0);
    EXPECT(alarms_get_stats(pool).core_size >= 1);
    EXPECT(alarms_take(pool, &done, ALARMS_MILLISECONDS(30)) == ETIMEDOUT);
    EXPECT(alarms_schedule(pool, &job, alarms_task_echo(3), ALARMS_MILLISECONDS(3)) == 0);
    EXPECT(alarms_get(&job, ALARMS_SECONDS(3600)) == 0 && alarms_get_delay(&job) <= 0);
    EXPECT(alarms_post(pool, &job, alarms_task_echo(7)) == 0);
    EXPECT(alarms_take(pool, &done, ALARMS_FOREVER) == 0 && done->result.echo == 7);
    alarms_shutdown(pool);
    EXPECT(alarms_execute(pool, alarms_task_echo(0)) == ESHUTDOWN);
    EXPECT(alarms_destroy(pool) == 0);
    return 0;
}

static int fork_and_join(void) {
    static splitter_future job;
    splitter_executor *pool;
    EXPECT(splitter_create(&pool, NULL) == 0);
    EXPECT(splitter_invoke(pool, &job, splitter_task_fibonacci(20)) == 0);
    EXPECT(job.result.fibonacci == 6765);
    EXPECT(fibonacci(10) == 55); /* off a worker */
    EXPECT(splitter_destroy(pool) == 0);
    return 0;
}

int tour(void) {
    int line = wait_and_wake();
    return line ? line : fork_and_join();
}
