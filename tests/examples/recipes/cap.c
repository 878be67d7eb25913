#include <assert.h>
#include <errno.h>
#include <pthread.h>

#include "recipe.h"

enum { REPORTS_AT_ONCE = 2, PAGES_AT_ONCE = 6 };
static pthread_barrier_t all_workers_busy;

void serve_page(int client) {
    assert(client < PAGES_AT_ONCE);
    pthread_barrier_wait(&all_workers_busy);
}

void build_report(int client) {
    assert(client < REPORTS_AT_ONCE);
    pthread_barrier_wait(&all_workers_busy);
    site_sleep(SITE_FOREVER);
}

int main(void) {
    site_executor *pool;
    assert(site_create(&pool, NULL) == 0);
    pthread_barrier_init(&all_workers_busy, NULL, REPORTS_AT_ONCE + PAGES_AT_ONCE + 1);
    for (int client = 0; client <= 20; client++)
        assert(dispatch(pool, client, true) == (client < 20 ? 0 : EAGAIN));
    for (int client = 0; client < PAGES_AT_ONCE; client++)
        assert(dispatch(pool, client, false) == 0);
    pthread_barrier_wait(&all_workers_busy);
    assert(site_shutdown_now(pool, NULL, 0) == 20 - REPORTS_AT_ONCE);
    site_destroy(pool);
}
