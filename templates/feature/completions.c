//> Posted futures: the list of finished ones, and the descriptor that shows it.

/* A future is watched by a race, or else by pool_take. */
static bool pool__is_post(const pool_future *future) {
    return future && future->watched && !future->race;
}

/* Makes a system call only when readiness changes, and only once someone has the descriptor. */
static void pool__update_beacon(pool_executor *self) {
    if (self->beacon_in_use)
        pool__set_beacon(&self->beacon, self->first_done || self->phase == POOL__TERMINATED);
}

static void pool__deliver(pool_executor *self, pool_future *future) {
    future->next_done = NULL;
    *(self->first_done ? &self->last_done->next_done : &self->first_done) = future;
    self->last_done = future;
    pool__wake_one(self, &self->takers);
    pool__update_beacon(self);
}

//> into future fields
pool_future *next_done; /* guarded by the pool's lock */

//> into fields
pool_future *first_done, *last_done;
pool__waitlist takers;
pool__beacon beacon;
bool beacon_in_use;
