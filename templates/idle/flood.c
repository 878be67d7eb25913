//> Standing by in a flood

/* In a flood of tasks so short that the cache lines cost more than the work, one more worker only
 * slows the others and the submitters. So one naps instead. It counts as a searcher, so no sleeper
 * is woken meanwhile. */
enum { POOL__FLOOD_GAP = 200, POOL__STANDBY = 100000 }; /* ns; the gap is for each busy worker */
enum { POOL__FLOOD_SAMPLE = 64, POOL__TASKS_PER_LOOK = 256, POOL__TASKS_AFTER_VAIN_NAP = 32768 };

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
    worker->gap = (worker->seen_at - since) / tasks;
    int64_t busy = pool__number_of(POOL__BUSY, idle);
    return since > 0 && worker->gap * (busy ? busy : 1) < POOL__FLOOD_GAP;
}

static bool pool__is_anyone_else_awake(uint64_t idle) {
    return pool__number_of(POOL__BUSY, idle) + pool__number_of(POOL__SEARCHER, idle) > 1;
}

/* Now and then a busy worker stops taking, to see if it should nap. */
static inline bool pool__is_one_too_many(pool_executor *self, pool__worker *worker) {
    if (--worker->tasks_to_next_look > 0)
        return false;
    worker->tasks_to_next_look = POOL__TASKS_PER_LOOK;
    uint64_t idle = self->idle;
    worker->is_in_flood = !(idle & POOL__NAPS) && pool__is_anyone_else_awake(idle) &&
        pool__is_flooded(self, worker, idle);
    return worker->is_in_flood;
}

/* For as long as the others keep up, or are no slower without this worker. */
static void pool__nap_through_flood(pool_executor *self, pool__worker *worker) {
    for (int64_t gap_with_it = worker->gap;;) {
        pool__nap(POOL__STANDBY);
        uint64_t idle = self->idle;
        if (!pool__is_anyone_else_awake(idle) || !pool__is_flooded(self, worker, idle))
            return;
        if (worker->gap > gap_with_it * 5 / 4 + 1 && pool__demand(self) > POOL__TASKS_PER_LOOK) {
            worker->tasks_to_next_look = POOL__TASKS_AFTER_VAIN_NAP;
            return;
        }
    }
}

/* For a worker that has just become a searcher. Returns whether it should look again. Alone it naps
 * once, unless someone may wait for its results or for room. */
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
        pool__nap_through_flood(self, worker);
        self->idle -= POOL__NAPS;
    }
    return true;
}

//> into worker fields
uint64_t takes_seen;
int64_t seen_at, gap; /* the mean time from one take to the next, up to that look */
int tasks_to_next_look;
bool is_in_flood;
