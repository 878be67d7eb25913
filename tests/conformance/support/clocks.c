#include "divert.h"
#include "waiting.h"

#include <stdatomic.h>

static atomic_int wall_clock_lead;

int64_t freeze_clock(void) {
    frozen_at = now();
    return frozen_at;
}

void thaw_clock(void) {
    frozen_at = 0;
}

void set_wall_clock_ahead(int seconds) {
    wall_clock_lead = seconds;
}

#if ON_POSIX
int watched_clock_gettime(clockid_t clock, struct timespec *time) {
    int status = (clock_gettime)(clock, time);
    if (clock == CLOCK_REALTIME)
        time->tv_sec += PEEK(wall_clock_lead);
    if (clock == CLOCK_MONOTONIC && frozen_at)
        *time = (struct timespec){(time_t)(frozen_at / SECOND), (long)(frozen_at % SECOND)};
    return status;
}
#endif
