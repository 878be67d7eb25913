/* A task of one pool waits for a task of another. Compiled as C and as C++. */
#include "two_pools.h"

#include "doubler.h"
#include "relay.h"

/* Each task also checks that the pools do not share their thread-local state. */
int twice(int n) {
    return doubler_current() != NULL && relay_current() == NULL ? 2 * n : -1;
}

int twice_plus_one(struct doubler_executor *next, int n) {
    doubler_future job;
    if (doubler_current() != NULL || doubler_invoke(next, &job, doubler_task_twice(n)) != 0)
        return -1;
    return job.result.twice + 1;
}

int through_two_pools(int n) {
    doubler_executor *doubler = NULL;
    relay_executor *relay = NULL;
    relay_future job;
    int result = -1;
    if (doubler_create(&doubler, NULL) == 0 && relay_create(&relay, NULL) == 0 &&
        relay_invoke(relay, &job, relay_task_twice_plus_one(doubler, n)) == 0)
        result = job.result.twice_plus_one;
    relay_destroy(relay);
    doubler_destroy(doubler);
    return result;
}
