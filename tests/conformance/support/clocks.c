#include "divert.h"
#include "waiting.h"

#include <stdatomic.h>

static _Thread_local unsigned frozen_readings;
static atomic_int wall_clock_lead;

int64_t freeze_clock(void) {
    frozen_at = now();
    frozen_readings = 0;
    return frozen_at;
}

void thaw_clock(void) {
    frozen_at = 0;
}

/* A thread that keeps reading it for seconds is in a timed wait for the pool's lock. Now and then
 * it gets the true time, so that the wait can end. */
bool reads_frozen_clock(void) {
    if (!frozen_at || ++frozen_readings % 1024 != 0)
        return frozen_at != 0;
    struct timespec time;
    (clock_gettime)(CLOCK_MONOTONIC, &time);
    return time.tv_sec - frozen_at / SECOND < 3;
}

void set_wall_clock_ahead(int seconds) {
    wall_clock_lead = seconds;
}

#if ON_POSIX
int watched_clock_gettime(clockid_t clock, struct timespec *time) {
    int status = (clock_gettime)(clock, time);
    if (clock == CLOCK_REALTIME)
        time->tv_sec += PEEK(wall_clock_lead);
    if (clock == CLOCK_MONOTONIC && reads_frozen_clock())
        *time = (struct timespec){(time_t)(frozen_at / SECOND), (long)(frozen_at % SECOND)};
    return status;
}
#endif
