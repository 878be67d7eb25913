/* Random graphs. Each future is freed once it is done, whether or not those after it have run. */
#include "ledger.h"

#ifdef DEPENDENCIES
void build_graph(pool_executor *pool, struct ties ties) {
    struct ticket *tickets[12];
    size_t count = 0;
    for (size_t left = 2 + below(COUNT(tickets) - 1); left > 0; left--) {
        pool_task task = new_task(ties);
        struct parcel *parcel = parcel_of(&task);
        pool_future *after[COUNT(parcel->after)] = {NULL};
        for (size_t i = 0; i < COUNT(after) && count > 0 && below(4); i++) {
            struct ticket *predecessor = tickets[below((unsigned)count)];
            after[i] = &predecessor->future;
            parcel->after[i] = predecessor->number;
        }
        struct ticket *ticket = below(5) ? new_ticket(&task) : NULL;
        pool_future *future = ticket ? &ticket->future : NULL;
        record_answer(&task, pool_submit_after(pool, future, task, after, COUNT(after)));
        if (ticket)
            tickets[count++] = ticket;
        if (ticket && below(8) == 0)
            share(ticket);
    }
    for (size_t i = 0; i < count; i++)
        collect(tickets[i]);
}
#endif

void check_predecessors(const struct parcel *parcel) {
    for (size_t i = 0; i < COUNT(parcel->after); i++)
        CHECK(parcel->after[i] == 0 || end_of(parcel->after[i]) == SUCCEEDED);
}
