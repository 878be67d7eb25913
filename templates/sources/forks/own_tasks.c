//> What the workers of a stealing pool hand in

/* Each keeps its own in a ring, oldest first, from which the others may take too. */

/* Called with the pool's lock, as are the next two. */
static void pool__stop_own_tasks(pool__worker *seat) {
    pool__detour_ring(&seat->own_tasks, true);
    pool__stop_ring(&seat->own_tasks);
}

static void pool__equip_for_stealing(pool_executor *self, pool__worker *seat) {
    self->seat_at[seat->index] = seat;
    seat->deque.root = &seat->job;
    seat->deque.has_barrier = self->has_barrier;
    seat->deque.must_share = true;
    pool__open_ring(&seat->own_tasks, self->context, &self->readers, seat->index + 3);
    if (self->stopping)
        pool__stop_own_tasks(seat);
}

/* A seat with no thread keeps no chunks. If its last has left tasks behind, a thief that finds them
 * gone comes back here. */
static void pool__strip_own_tasks(pool_executor *self, pool__worker *seat) {
    seat->has_orphans = !seat->is_seated;
    if (seat->is_seated || !pool__strip_ring(&seat->own_tasks))
        return;
    seat->has_orphans = false;
    pool__set_listed(self->feeders, seat->index, &seat->is_feeder, false);
    seat->post_mark = 0;
}

/* Accepts the job. Gives 0, ENOMEM or POOL__DETOUR. */
static int pool__enqueue_own(pool_executor *self, pool__worker *owner, pool__job *job) {
#if POOL__HAS_GROUPS
    if (job->task->group && !pool__give_record(self, job))
        return ENOMEM;
#endif
    pool__set_listed(self->feeders, owner->index, &owner->is_feeder, true);
    pool__spot spot;
    int error = pool__claim_slot(&owner->own_tasks, POOL__MAY_ALLOCATE | POOL__HEEDS_DETOUR, &spot);
    if (error)
        return error;
    pool__accept(self, job);
#if POOL__HAS_MAX_WAIT
    pool__count_as_ready(self, job->task, job->future);
#endif
    pool__call_later(self, job);
    pool__fill_slot(&owner->own_tasks, spot, job);
    return 0;
}

static bool pool__take_task_of(pool__worker *owner, pool__worker *taker) {
    return pool__take_from_ring(&owner->own_tasks, &taker->reader, &taker->job, &taker->task);
}

static bool pool__steal_task(pool_executor *self, pool__worker *thief) {
    pool__round round = pool__begin_round(self, self->feeders);
    for (pool__worker *victim; (victim = pool__next_victim(self, &round));) {
        if (victim != thief && pool__take_task_of(victim, thief)) {
            pool__count(self, thief, POOL__THEFT);
            return true;
        }
        if (victim->has_orphans) {
            pool__lock(&self->lock);
            pool__strip_own_tasks(self, victim);
            pool__unlock(&self->lock);
        }
    }
    return false;
}

/* It stops counting once it has enough. */
static size_t pool__count_own_tasks(pool_executor *self, size_t enough) {
    size_t count = 0;
    pool__round round = pool__begin_round(self, self->feeders);
    for (pool__worker *owner; count < enough && (owner = pool__next_victim(self, &round));)
        count += pool__ring_length(&owner->own_tasks);
    return count;
}

static bool pool__evict_own_task(pool_executor *self, pool__job *job, pool_task *buffer) {
    pool__round round = pool__begin_round(self, self->feeders);
    for (pool__worker *owner; (owner = pool__next_victim(self, &round));)
        if (pool__evict_from_ring(&owner->own_tasks, job, buffer))
            return true;
    return false;
}

static pool_future *pool__hunt_in_own_tasks(pool_executor *self, pool__quarry quarry) {
    pool_future *future = NULL;
    pool__round round = pool__begin_round(self, self->feeders);
    for (pool__worker *owner; !future && (owner = pool__next_victim(self, &round));)
        future = pool__hunt_in_ring(
            &owner->own_tasks, quarry, quarry.is_any_post ? &owner->post_mark : &(uint64_t){0});
    return future;
}

static int64_t pool__oldest_own_task(pool_executor *self) {
    int64_t since = POOL_FOREVER;
    pool__round round = pool__begin_round(self, self->feeders);
    for (pool__worker *owner; (owner = pool__next_victim(self, &round));)
        since = pool__sooner(since, pool__oldest_in_ring(&owner->own_tasks));
    return since;
}

/* For a worker that has run dry. */
static void pool__leave_rosters(pool_executor *self, pool__worker *worker) {
    pool__set_listed(self->forkers, worker->index, &worker->is_forker, false);
    if (worker->is_feeder && pool__ring_length(&worker->own_tasks) == 0)
        pool__set_listed(self->feeders, worker->index, &worker->is_feeder, false);
}

enum { POOL__FORKS, POOL__OWN_TASKS, POOL__OUTSIDERS, POOL__OTHERS_TASKS, POOL__KINDS_OF_WORK };
enum { POOL__TURNS_PER_FAVOUR = 8 };

static bool pool__take_work_of_kind(pool_executor *self, pool__worker *worker, unsigned kind) {
    switch (kind) {
    case POOL__FORKS:
        return pool__steal_fork(self, worker, false);
    case POOL__OWN_TASKS:
        return worker->is_feeder && pool__take_task_of(worker, worker);
    case POOL__OUTSIDERS:
        return pool__dequeue(self, worker);
    default:
        return pool__steal_task(self, worker);
    }
}

/* Looks in the order above, but now and then favours each kind in turn, so that workers that keep
 * feeding themselves starve no one. */
static bool pool__take_or_steal(pool_executor *self, pool__worker *worker) {
    unsigned turn = ++worker->turns;
    unsigned first = turn % POOL__TURNS_PER_FAVOUR == 0 ? turn / POOL__TURNS_PER_FAVOUR : 0;
    for (unsigned i = 0; i < POOL__KINDS_OF_WORK; i++)
        if (pool__take_work_of_kind(self, worker, (first + i) % POOL__KINDS_OF_WORK))
            return true;
    return false;
}

//> into worker fields
bool is_feeder;
atomic_bool has_orphans; /* written under the pool's lock */
unsigned turns;
uint64_t post_mark; /* of searches in its ring; guarded by the pool's lock */
pool__ring own_tasks;
