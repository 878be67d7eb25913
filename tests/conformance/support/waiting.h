/* Waiting for a condition. Nothing here has a time-out: the watchdog ends a wait that hangs. */
#ifndef WAITING_H
#define WAITING_H

#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define HOUR (3600 * SECOND)
/* A time-out that is meant to expire. */
#define BRIEFLY (2 * MILLISECOND)

#define TEXT_OF(token) #token
#define PLACE_OF(line) __FILE__ ":" TEXT_OF(line)

#define AWAIT(condition)                                                                           \
    for (int looks = note_wait(PLACE_OF(__LINE__) ": " #condition); !(condition); looks++)         \
    give_way(looks)

/* For the watchdog's message. Returns 0. */
int note_wait(const char *place);
const char *last_wait(void);
void give_way(int looks);

/* Unless 0, what the monotonic clock reads on this thread. */
extern _Thread_local int64_t frozen_at;
int64_t now(void);
/* For tests whose subject is the passing of time; never a way to wait for another thread. */
void let_time_pass(int64_t duration);
/* Varies the timing of a race: busy for a number of nanoseconds below `limit`. */
void jitter(int round, int64_t limit);

int thread_id(void);
/* Returns once the thread is asleep or, on Linux, gone. */
void await_asleep(int thread);
/* How often the thread has gone to sleep; -1 if it is awake, on Linux 0 if it is gone. */
long times_slept(int thread);

#endif
