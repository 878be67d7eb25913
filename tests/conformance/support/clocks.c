#include "system.h"
#include "waiting.h"

#include <stdatomic.h>
#include <time.h>

static _Thread_local int64_t frozen_at;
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

WRAPPED(int, clock_gettime, (clockid_t clock, struct timespec *time)) {
    int status = __real_clock_gettime(clock, time);
    if (clock == CLOCK_REALTIME)
        time->tv_sec += PEEK(wall_clock_lead);
    if (clock == CLOCK_MONOTONIC && frozen_at)
        *time = (struct timespec){(time_t)(frozen_at / SECOND), (long)(frozen_at % SECOND)};
    return status;
}
