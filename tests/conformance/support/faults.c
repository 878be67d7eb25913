#include "system.h"

#include <limits.h>
#include <stdatomic.h>

static atomic_int failing_resources;
static atomic_long requests, first_failure, last_failure;

static void fail_between(int resources, long first, long last) {
    requests = 0;
    first_failure = first;
    last_failure = last;
    failing_resources = resources;
}

void fail_request(int resources, long nth) {
    fail_between(resources, nth, nth);
}

void fail_requests_from(int resources, long nth) {
    fail_between(resources, nth, LONG_MAX);
}

long requests_made(void) {
    return PEEK(requests);
}

bool stop_failing(void) {
    failing_resources = 0;
    return requests >= first_failure;
}

bool must_fail(enum resource resource) {
    if (!(failing_resources & (int)resource))
        return false;
    long request = TALLY(requests, 1) + 1;
    return request >= PEEK(first_failure) && request <= PEEK(last_failure);
}
