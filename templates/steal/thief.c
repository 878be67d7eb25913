//> Taking work from other workers

/* Nothing here is called with the lock.
 *
 * A raid costs every running thread a barrier, so it must pay. It leaves the thief with a debt,
 * which the time spent in stolen forks pays off. In debt, a thief takes only forks that are shared
 * already, and when there are none it patrols: it naps, for longer and longer, while forkers run at
 * full speed with no one watching. */
#if POOL__HAS_MANUAL_CLOCK
enum { POOL__RAID_COST = 0 }; /* a nap would look like rest */
#else
enum { POOL__RAID_COST = 10000 }; /* ns */
#endif

/* Starts at a different source each time, so that none is always last. */
static pool__worker *pool__victim(pool_executor *self, pool__worker *thief, unsigned count) {
    pool__worker *victim = self->sources[thief->victims++ % count];
    return victim == thief ? NULL : victim;
}

static bool pool__steal_fork(pool_executor *self, pool__worker *thief) {
    for (unsigned count = self->source_count, i = 0; i < count; i++) {
        pool__worker *victim = pool__victim(self, thief, count);
        if (!victim || !pool__has_forks(&victim->deque))
            continue;
        if (!victim->deque.oldest) {
            if (thief->debt > 0)
                continue;
            thief->debt = POOL__RAID_COST;
        }
        thief->fork = pool__steal_from(&victim->deque, thief, NULL);
        if (thief->fork) {
            thief->job = pool__job_of(thief->fork);
            return true;
        }
    }
    return false;
}

/* Also with the lock. */
static bool pool__take_if_any(pool_executor *self, pool__queue *queue, pool__worker *worker) {
    return pool__length(queue) > 0 && pool__take(self, queue, worker);
}

/* Also with the lock. */
static bool pool__steal_task(pool_executor *self, pool__worker *thief) {
    for (unsigned count = self->source_count, i = 0; i < count; i++) {
        pool__worker *victim = pool__victim(self, thief, count);
        if (victim && pool__take_if_any(self, &victim->queue, thief)) {
            pool__tally(&thief->stolen);
            return true;
        }
    }
    return false;
}

static inline pool_state pool__call_fork(pool_future *fork) {
#if POOL__HAS_CHECKS
    return pool__call_checked(&fork->task, fork);
#else
    return pool__call(&fork->task, fork);
#endif
}

/* Runs a fork on behalf of the submitted task that it is part of. */
static pool_state pool__run_fork(pool__worker *worker, pool_future *fork) {
    pool__frame *frame = pool__innermost;
    pool_future *own_future = frame->future;
    pool_future *own_root = worker->deque.root;
    frame->future = worker->deque.root = fork->root;
    pool_state outcome = pool__call_fork(fork);
    frame->future = own_future;
    worker->deque.root = own_root;
    return outcome;
}

static void pool__run_stolen_fork(pool_executor *self, pool__worker *thief, pool_future *fork) {
    pool__tally(&thief->stolen);
    int64_t start = thief->debt > 0 ? pool__now() : 0;
    pool_state outcome = pool__run_fork(thief, fork);
    if (start)
        thief->debt -= pool__now() - start;
    pool__lock(self);
    if (start && thief->debt <= 0)
        self->patrol_pause = 0;
    pool__wake_all(self, &thief->joiners);
    atomic_store(pool__word(fork), outcome);
    pool__unlock(self);
}

//> into worker fields
pool_future *fork; /* stolen, and to be run next */
int64_t debt;
unsigned victims;
