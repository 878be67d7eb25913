//> Punctual wake-ups for workers that wait for timers.

#if defined(__linux__) && !defined(POOLGEN_PORTABLE)
#include <sys/prctl.h>
#endif
