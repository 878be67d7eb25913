/* Futures on the heap, which one thread waits for while another may cancel them. */
#include "ledger.h"

#include <errno.h>
#include <stdlib.h>

static _Atomic(struct ticket *) shared;

struct ticket *new_ticket(const pool_task *task) {
    struct ticket *ticket = malloc(sizeof *ticket); /* not zeroed: a future needs no set-up */
    CHECK(ticket);
    ticket->number = parcel_of(task)->number;
    atomic_init(&ticket->holders, 1);
    return ticket;
}

void let_go(struct ticket *ticket) {
    if (ticket && --ticket->holders == 0)
        free(ticket);
}

void cancel(struct ticket *ticket) {
    int answer = pool_cancel(&ticket->future, below(2));
    if (answer == EBUSY)
        return;
    CHECK(answer == 0 || answer == EALREADY);
    CHECK(answer == EALREADY || pool_get_state(&ticket->future) == POOL_CANCELLED);
    check_outcome(&ticket->future, ticket->number);
}

void share(struct ticket *ticket) {
    ticket->holders++;
    let_go(atomic_exchange(&shared, ticket));
}

void cancel_shared(void) {
    struct ticket *ticket = atomic_exchange(&shared, NULL);
    if (ticket)
        cancel(ticket);
    let_go(ticket);
}

void settle_post(struct ticket *ticket) {
    check_outcome(&ticket->future, ticket->number);
    if (pool_get_state(&ticket->future) == POOL_CANCELLED)
        record_end(parcel_of(&ticket->future.task), POST_CANCELLED);
    let_go(ticket);
}

#ifdef HAS_ON_DONE
void on_done(pool_executor *pool, pool_future *future) {
    CHECK(pool == pool_current());
    settle_post((struct ticket *)future);
}
#endif
