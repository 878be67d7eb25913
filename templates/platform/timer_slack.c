//> Punctual wake-ups for workers that wait for timers.

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#include <sys/prctl.h>
#endif

//> into Linux thread setup
prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL); /* by default, a wake-up may be 50 us late */
