/* Seeded choices. The seed fixes what each thread tries; the scheduler decides the rest. */
#include "ledger.h"

#include <stdlib.h>

static _Thread_local unsigned state;

void seed_thread(unsigned seed) {
    state = seed;
}

unsigned below(unsigned limit) {
    return (unsigned)rand_r(&state) % limit;
}

/* About as long as a wake-up or a thread start, so that time-outs race with them. */
int64_t moment(void) {
    return POOL_MICROSECONDS(below(100));
}
