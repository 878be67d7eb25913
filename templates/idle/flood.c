//> Standing by in a flood

/* In a flood of tasks so short that the cache lines cost more than the work, one more worker only
 * slows the others and the submitters. So one naps instead. It counts as a searcher, so no sleeper
 * is woken meanwhile. */
enum { POOL__FLOOD_GAP = 200, POOL__STANDBY = 100000 }; /* ns; the gap is for each busy worker */
enum { POOL__FLOOD_SAMPLE = 64, POOL__TASKS_PER_LOOK = 256 };

/* Goes up by a ticket for each job that is taken. */
static uint64_t pool__takes(const pool_executor *self) {
#if POOL__HAS_READY
    return pool__head_of(self->queue.window) + pool__head_of(self->ready.window);
#else
    return pool__head_of(self->queue.window);
#endif
}

/* Between this worker's last look and now. */
static bool pool__is_flooded(const pool_executor *self, pool__worker *worker, uint64_t idle) {
    uint64_t takes = pool__takes(self);
    int64_t tasks = pool__distance(worker->takes_seen, takes);
    if (tasks < POOL__FLOOD_SAMPLE)
        return false;
    int64_t since = worker->seen_at;
    worker->takes_seen = takes;
    worker->seen_at = pool__now();
    int64_t busy = pool__number_of(POOL__BUSY, idle);
    return since > 0 && worker->seen_at - since < tasks * POOL__FLOOD_GAP / (busy ? busy : 1);
}

static bool pool__is_anyone_else_awake(uint64_t idle) {
    return pool__number_of(POOL__BUSY, idle) + pool__number_of(POOL__SEARCHER, idle) > 1;
}

/* Now and then a busy worker stops taking, to see if it should nap. */
static inline bool pool__is_one_too_many(pool_executor *self, pool__worker *worker) {
    if (++worker->tasks_seen % POOL__TASKS_PER_LOOK != 0)
        return false;
    uint64_t idle = self->idle;
    worker->is_in_flood = !(idle & POOL__NAPS) && pool__is_anyone_else_awake(idle) &&
        pool__is_flooded(self, worker, idle);
    return worker->is_in_flood;
}

/* For a worker that has just become a searcher. Returns whether it should look again. It naps for
 * as long as another keeps up. Alone it naps once, unless someone may wait for its results or for
 * room.
 */
static bool pool__stand_by(pool_executor *self, pool__worker *worker, uint64_t idle) {
    bool has_stopped = worker->is_in_flood;
    worker->is_in_flood = false;
    bool is_alone = !pool__is_anyone_else_awake(idle);
    if ((idle & POOL__NAPS) || (is_alone && (!POOL__QUEUE_IS_UNBOUNDED || worker->job.future)) ||
        !(has_stopped || pool__is_flooded(self, worker, idle)))
        return has_stopped;
    if (is_alone) {
        pool__nap(POOL__STANDBY);
    } else if (!(atomic_fetch_or(&self->idle, POOL__NAPS) & POOL__NAPS)) {
        do {
            pool__nap(POOL__STANDBY);
            idle = self->idle;
        } while (pool__is_anyone_else_awake(idle) && pool__is_flooded(self, worker, idle));
        self->idle -= POOL__NAPS;
    }
    return true;
}

//> into worker fields
uint64_t takes_seen;
int64_t seen_at;
unsigned tasks_seen;
bool is_in_flood;
