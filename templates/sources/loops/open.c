//> The loops that are open to helpers

/* A worker may look at a door at any time, so the one that needs no lock is the pool's own. One
 * loop at a time has it. The others are listed, and each has a side door, under the loops' lock. */

static void pool__lock_door(pool_executor *self, const pool__loop *loop) {
    if (loop->door == &loop->side_door)
        pool__lock(&self->loops_lock);
}

/* The loop may be gone once it returns. */
static void pool__unlock_door(pool_executor *self, pool__loop *loop, const pool__door *door) {
    if (door == &self->front_door)
        return;
    unsigned demand = pool__demand_at(door);
    if (demand != loop->demand)
        self->side_demand += demand - loop->demand;
    loop->demand = demand;
    pool__unlock(&self->loops_lock);
}

static size_t pool__loop_demand(const pool_executor *self) {
    return (size_t)pool__demand_at(&self->front_door) + self->side_demand;
}

static void pool__open_loop(pool_executor *self, pool__loop *loop, bool is_proven) {
    unsigned room = loop->threads - !loop->is_left;
    bool is_front_taken = self->is_front_taken || atomic_exchange(&self->is_front_taken, true);
    pool__door *door = loop->door = is_front_taken ? &loop->side_door : &self->front_door;
    int64_t proven_at = is_proven || room == 1 ? 0 : pool__now() + POOL__PROBATION;
    atomic_init(&loop->pending, room);
    pool__lock_door(self, loop);
    if (is_front_taken) {
        memset(door, 0, sizeof *door);
        loop->demand = 0;
        pool__append(&self->side_loops, &loop->link);
    }
    /* Loops in a row tend to set the same, and then the helpers keep that cache line. */
    if (door->loop != loop)
        door->loop = loop;
    if (door->proven_at != proven_at)
        door->proven_at = proven_at;
#if POOL__HAS_LEFT_LOOPS
    if (loop->is_left) {
        door->lacks_leader = true;
        self->leaderless_loops++;
    }
#endif
    door->room = (int)room;
    pool__unlock_door(self, loop, door);
}

/* Returns the room that was left, which the caller must take off `pending`. */
static unsigned pool__shut_door(pool_executor *self, pool__loop *loop) {
    pool__lock_door(self, loop);
    int room = atomic_exchange(&loop->door->room, POOL__SHUT);
    if (loop->door == &loop->side_door && !pool__is_shut(room))
        pool__unlink(&self->side_loops, &loop->link);
    pool__unlock_door(self, loop, loop->door);
    return room > 0 ? (unsigned)room : 0;
}

/* Added to `pending` by a caller that sleeps. It stays until it is woken. */
enum { POOL__CALLER_SLEEPS = 1 << 30 };

/* A helper's last touch of the loop. */
static void pool__count_off(pool_executor *self, pool__loop *loop, unsigned count) {
    if (atomic_fetch_sub(&loop->pending, count) != POOL__CALLER_SLEEPS + count)
        return;
    pool__lock(&self->loops_lock);
    pool__wake_all(&loop->caller);
    pool__unlock(&self->loops_lock);
}

static void pool__sleep_for_helpers(pool_executor *self, pool__loop *loop) {
    pool__lock(&self->loops_lock);
    if (atomic_fetch_add(&loop->pending, POOL__CALLER_SLEEPS) > 0) {
        pool__waiter waiter;
        pool__open_waiter(&waiter, NULL);
        loop->caller = (pool__list){NULL, NULL};
        pool__add_watch(&waiter, &self->loops_lock, &loop->caller, false);
        pool__wait_as_stuck(self, &waiter, NULL, POOL_FOREVER, POOL_FOREVER);
    }
    pool__unlock(&self->loops_lock);
}

static _Thread_local pool__spinner pool__loop_spinner;

/* For the caller, once it has no piece to run. Returns when no helper has the loop or can get it.
 */
static void pool__close_loop(pool_executor *self, pool__loop *loop) {
    unsigned room = loop->is_left ? 0 : pool__shut_door(self, loop);
    if (room > 0)
        loop->pending -= room;
    if (loop->pending > 0 && !loop->is_left && pool__start_spin(&pool__loop_spinner, POOL_FOREVER))
        while (loop->pending > 0 && pool__spin(&pool__loop_spinner, POOL__EAGER_POLL)) {
        }
    if (loop->pending > 0)
        pool__sleep_for_helpers(self, loop);
    if (loop->door == &self->front_door) /* pairs with the exchange that takes it */
        atomic_store_explicit(&self->is_front_taken, false, memory_order_release);
}

//> into shared fields
pool__door front_door;
_Alignas(POOL__CACHE_LINE) atomic_bool is_front_taken;
_Alignas(POOL__CACHE_LINE) pool__mutex loops_lock;
pool__list side_loops;
_Alignas(POOL__CACHE_LINE) atomic_uint side_demand; /* written under that lock */
atomic_uint leaderless_loops;
