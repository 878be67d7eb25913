//> Which workers count against core_size

static const bool pool__is_blocking[POOL__KINDS] = {
    //> insert blocking kinds
};

/* One word counts the workers in each role. A worker needs a permit to take work, and keeps it from
 * one task to the next, so tasks that do not block write nothing here. */
#define POOL__PERMITTED UINT64_C(1)
#define POOL__BLOCKED (UINT64_C(1) << 16) /* in a blocking task */
#define POOL__STUCK (UINT64_C(1) << 32) /* it has a permit too, but waits for other tasks */
#define POOL__EXTRA (UINT64_C(1) << 48) /* the pool was full: it needs none until it runs dry */

static unsigned pool__permits(const pool_executor *self) {
    unsigned core = self->core_size;
    return core > 0 ? core : 1;
}

/* There is one more when all who have one are stuck. */
static bool pool__has_free_permit(const pool_executor *self, uint64_t roles) {
    unsigned running = pool__number_of(POOL__PERMITTED, roles);
    return running == 0 || running + pool__number_of(POOL__STUCK, roles) < pool__permits(self);
}

/* For a worker that has no role. */
static bool pool__take_permit(pool_executor *self, pool__worker *worker) {
    for (uint64_t roles = self->roles; !worker->role && pool__has_free_permit(self, roles);)
        if (atomic_compare_exchange_weak(&self->roles, &roles, roles + POOL__PERMITTED))
            worker->role = POOL__PERMITTED;
    return worker->role;
}

/* However many have that role. */
static void pool__set_role(pool_executor *self, pool__worker *worker, uint64_t role) {
    if (worker->role != role)
        self->roles += role - worker->role;
    worker->role = role;
}

/* The same in the middle of a task, with no lock: a permit that this frees calls another worker.
 * Returns the old role. The worker is this thread, or NULL. */
static inline uint64_t pool__switch_role(pool__worker *worker, uint64_t role) {
    uint64_t old_role = worker ? worker->role : role;
    if (old_role == role || pool__is_inherited(worker->frame.executor))
        return role;
    pool__set_role(worker->frame.executor, worker, role);
    if (role != POOL__PERMITTED)
        pool__serve(worker->frame.executor);
    return old_role;
}

/* These two return the role to switch back to. */
static inline uint64_t pool__play_task(pool__worker *worker, const pool_task *task) {
    if (pool__is_blocking[task->kind])
        return pool__switch_role(worker, POOL__BLOCKED);
    uint64_t role = worker ? worker->role : 0;
    return role == POOL__BLOCKED ? pool__switch_role(worker, POOL__PERMITTED) : role;
}

static uint64_t pool__play_stuck(pool__worker *worker) {
    bool has_permit = worker && worker->role == POOL__PERMITTED;
    return pool__switch_role(worker, has_permit ? POOL__STUCK : POOL__BLOCKED);
}

//> into worker fields
uint64_t role; /* or 0 */

//> into shared fields
_Alignas(POOL__CACHE_LINE) _Atomic uint64_t roles;
