//> Deadlines

/* time + span, saturating. */
static int64_t pool__later(int64_t time, int64_t span) {
    return span > POOL_FOREVER - time ? POOL_FOREVER : time + span;
}

static int64_t pool__sooner(int64_t one, int64_t other) {
    return one < other ? one : other;
}

/* Polling and waiting for ever need no clock: their deadlines are 0 and POOL_FOREVER. */
POOL__OUT_OF_LINE static int64_t pool__deadline(int64_t timeout) {
    if (timeout <= 0)
        return 0;
    return timeout == POOL_FOREVER ? POOL_FOREVER : pool__later(pool__now(), timeout);
}

static bool pool__has_passed(int64_t deadline) {
    return deadline == 0 || (deadline != POOL_FOREVER && pool__now() >= deadline);
}

#ifndef POOL__WINDOWS
/* Clamped to what a 32-bit time_t holds, which is 68 years of uptime. */
static long pool__whole_seconds(int64_t time) {
    int64_t seconds = time / POOL_SECONDS(1);
    return seconds < INT32_MAX ? (long)seconds : INT32_MAX;
}
#endif
