//> Keeping off the heels of a thread that builds a graph

/* A worker that keeps up with a builder of tiny tasks takes each cache line that the builder needs
 * next. So once it runs dry it naps, and then runs what has gathered. If the builder has stopped by
 * then, it may be waiting for the result, so the next nap must be earned by twice as many tasks. */
enum { POOL__TINY_TASK = 1000 }; /* ns, from one to the next */
enum { POOL__BUILDING_SAMPLE = 128, POOL__MOST_DOUBLINGS = 9 };

static bool pool__is_still_building(const pool_executor *self) {
    const int64_t page_fault = 5000; /* ns */
    uint64_t built = self->counts[POOL__HELD_BACK];
    for (int64_t end = pool__now() + page_fault; pool__now() < end;)
        if (self->counts[POOL__HELD_BACK] != built)
            return true;
    return false;
}

/* For a worker that has just become a searcher. Returns whether it has napped. */
static bool pool__fall_behind_builder(pool_executor *self, pool__worker *worker) {
    uint64_t tasks = worker->counts[POOL__COMPLETED] - worker->completed_seen;
    if (tasks < (uint64_t)POOL__BUILDING_SAMPLE << worker->vain_naps)
        return false;
    int64_t since = worker->sampled_at;
    uint64_t built = self->counts[POOL__HELD_BACK];
    bool is_building = built != worker->built_seen;
    worker->completed_seen += tasks;
    worker->built_seen = built;
    worker->sampled_at = pool__now();
    if (!is_building || (uint64_t)(worker->sampled_at - since) >= tasks * POOL__TINY_TASK)
        return false;
    pool__nap(POOL__STANDBY);
    bool has_paid = pool__is_still_building(self);
    worker->vain_naps =
        has_paid ? 0 : worker->vain_naps + (worker->vain_naps < POOL__MOST_DOUBLINGS);
    return true;
}

//> into worker fields
uint64_t completed_seen, built_seen;
int64_t sampled_at;
unsigned vain_naps; /* in a row */
