//> Sharing and stealing forks

/* For the owner. As pool__restock, which pops unless `awaited` is NULL or done. */
static pool_future *pool__offer_forks(pool__worker *owner, const pool_future *awaited) {
    pool_executor *self = owner->frame.executor;
    pool__deque *deque = &owner->deque;
    pool__set_listed(self->forkers, owner->index, &owner->is_forker, true);
    pool__lock(&deque->lock);
    pool_future *newest = pool__restock(deque, awaited && !pool__is_done(awaited));
    bool has_stock = deque->count > 0;
    pool__unlock(&deque->lock);
    if (has_stock)
        pool__serve(self);
    return newest;
}

/* For the owner, before it works for another submitted task. Returns the old root. */
static pool__job *pool__change_root(pool__worker *owner, pool__job *root) {
    if (pool__own_top(&owner->deque))
        pool__offer_forks(owner, NULL);
    pool__job *old_root = owner->deque.root;
    owner->deque.root = root;
    return old_root;
}

static bool pool__may_have_forks(const pool__deque *deque, bool counts_hidden) {
    return (counts_hidden && deque->may_hide) || deque->has_stock;
}

/* A steal that is too small to pay only slows the forker, and so does a call that finds the fork
 * gone. After a few such in a row, a searcher naps. It still counts, so forks call no other. */
enum { POOL__SMALL_STEAL = 700, POOL__THIEFS_NAP = 200000 }; /* ns */
enum { POOL__MOST_VAIN_STEALS = 8 };

static bool pool__steal_fork(pool_executor *self, pool__worker *thief, bool may_raid) {
    if (thief->is_busy && thief->vain_steals >= POOL__MOST_VAIN_STEALS)
        return false;
    pool__round round = pool__begin_round(self, self->forkers);
    for (pool__worker *victim; !thief->fork && (victim = pool__next_victim(self, &round));) {
        if (victim == thief || !pool__may_have_forks(&victim->deque, may_raid))
            continue;
        if (may_raid) {
            pool__lock(&victim->deque.lock);
            pool__raid(&victim->deque);
        } else if (!pool__try_lock(&victim->deque.lock)) {
            continue;
        }
        thief->fork = pool__take_stock(&victim->deque, thief);
        pool__unlock(&victim->deque.lock);
    }
    if (thief->fork)
        thief->job = (pool__job){.task = NULL};
    return thief->fork;
}

static bool pool__can_steal_fork(pool_executor *self) {
    pool__round round = pool__begin_round(self, self->forkers);
    for (pool__worker *victim; (victim = pool__next_victim(self, &round));)
        if (pool__may_have_forks(&victim->deque, true))
            return true;
    return false;
}

static inline pool_state pool__call_fork(pool_future *fork) {
#if POOL__HAS_BLOCKING
    uint64_t role = pool__play_task(pool__serving, &fork->task);
#endif
#if POOL__HAS_CHECKS
    pool_state outcome = pool__call_checked(&fork->task, fork);
#else
    pool_state outcome = pool__call(&fork->task, fork);
#endif
#if POOL__HAS_BLOCKING
    pool__switch_role(pool__serving, role);
#endif
    return outcome;
}

/* Runs a fork on behalf of the submitted task that it is part of. The worker has no private one. */
static pool_state pool__run_fork(pool__worker *worker, pool_future *fork) {
    pool__frame *frame = pool__innermost;
    pool__job *own_job = frame->job;
    pool__job *own_root = worker->deque.root;
    frame->job = worker->deque.root = fork->root;
    pool_state outcome = pool__call_fork(fork);
    frame->job = own_job;
    worker->deque.root = own_root;
    return outcome;
}

static void pool__run_stolen_fork(pool__worker *thief, pool_future *fork) {
    pool__count(thief->frame.executor, thief, POOL__THEFT);
    pool_state outcome = pool__run_fork(thief, fork);
    pool__lock(&thief->deque.lock);
    pool__wake_all(&thief->deque.joiners);
    /* Publishes the result to the joiner's load. */
    atomic_store_explicit(pool__word(fork), outcome, memory_order_release);
    pool__unlock(&thief->deque.lock);
}

/* Runs the fork that the worker has stolen. */
static void pool__run_loot(pool__worker *thief) {
    pool_future *fork = thief->fork;
    thief->fork = NULL;
    int64_t start = pool__now();
    pool__run_stolen_fork(thief, fork);
    bool has_paid = pool__now() - start >= POOL__SMALL_STEAL;
    thief->vain_steals = has_paid ? 0 : thief->vain_steals + 1;
    if (has_paid)
        thief->spinner.skips = thief->join_spinner.skips = 0;
}

/* For a searcher that has found nothing. Returns whether it should look again. */
static bool pool__nap_if_in_vain(pool_executor *self, pool__worker *thief) {
    pool__round round = pool__begin_round(self, self->forkers);
    if (!pool__next_victim(self, &round))
        thief->vain_steals = 0;
    if (++thief->vain_steals <= POOL__MOST_VAIN_STEALS || pool__searchers(self->idle) > 1)
        return false;
    thief->vain_steals = POOL__MOST_VAIN_STEALS - 1;
    pool__nap(POOL__THIEFS_NAP);
    return true;
}

/* Takes a descendant of the stolen fork, or waits until there may be one. A worker steals only with
 * its own deque empty, so until that fork is done, all that its thief forks descends from it. */
static pool_future *pool__follow_thief(pool__worker *joiner, pool_future *fork) {
    pool__deque *deque = &fork->thief->deque;
    if (!deque->has_stock && pool__start_spin(&joiner->join_spinner, POOL_FOREVER))
        while (!pool__is_done(fork) && !deque->has_stock &&
            pool__spin(&joiner->join_spinner, POOL__EAGER_POLL)) {
        }
    if (pool__is_done(fork))
        return NULL;
    pool_future *descendant = NULL;
    pool__lock(&deque->lock);
    if (!pool__is_done(fork)) {
        pool__raid(deque);
        descendant = pool__take_stock(deque, joiner);
    }
    if (!descendant && !pool__is_done(fork)) {
        pool__waiter waiter;
        pool__open_waiter(&waiter, NULL);
        pool__add_watch(&waiter, &deque->lock, &deque->joiners, false);
        pool__wait_as_stuck(joiner->frame.executor, &waiter, NULL, POOL_FOREVER, POOL_FOREVER);
    }
    bool has_stock = deque->count > 0;
    pool__unlock(&deque->lock);
    if (has_stock)
        pool__serve(joiner->frame.executor);
    return descendant;
}

//> into worker fields
pool_future *fork; /* stolen, and to be run next */
bool is_forker;
unsigned vain_steals;
pool__spinner join_spinner;
pool__deque deque;

//> into stats fields
uint64_t stolen; /* forks and tasks that one worker took from another */
