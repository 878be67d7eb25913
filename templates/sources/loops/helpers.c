//> Workers that help with loops

/* A worker that looks for a loop. */
typedef struct pool__applicant {
    pool__worker *worker;
    bool must_lead; /* it has other work, so it joins only a loop that no thread works on */
    int64_t try_again_at; /* 0 unless it has stayed out of a loop on probation */
} pool__applicant;

/* The last searcher would call the next as it came in, and so on until short loops had woken all.
 * So it waits outside until the loop has proved worth that. */
static bool pool__stays_out(const pool_executor *self, pool__applicant *who, pool__door *door) {
#if POOL__HAS_LEFT_LOOPS
    if (door->lacks_leader || who->must_lead)
        return !door->lacks_leader;
#endif
    if (who->worker->is_busy || !pool__is_on_probation(door) || door->room <= 1)
        return false;
    uint64_t idle = self->idle;
    if (!pool__can_call(idle) || pool__searchers(idle) > 1)
        return false;
    who->try_again_at = door->proven_at;
    return true;
}

static bool pool__come_in(pool_executor *self, pool__applicant *who, pool__door *door) {
    if (door->room <= 0 || pool__stays_out(self, who, door) ||
        atomic_fetch_sub(&door->room, 1) <= 0)
        return false;
    who->worker->loop = door->loop;
#if POOL__HAS_LEFT_LOOPS
    who->worker->leads = door->lacks_leader && atomic_exchange(&door->lacks_leader, false);
    if (who->worker->leads)
        self->leaderless_loops--;
#endif
    return true;
}

static bool pool__find_loop(pool_executor *self, pool__applicant *who) {
    if (pool__come_in(self, who, &self->front_door))
        return true;
    if (self->side_demand == 0)
        return false;
    pool__lock(&self->loops_lock);
    for (pool__link *link = self->side_loops.first; link; link = link->next) {
        pool__loop *loop = POOL__OWNER(link, pool__loop, link);
        if (pool__come_in(self, who, loop->door)) {
            pool__unlock_door(self, loop, loop->door);
            return true;
        }
    }
    pool__unlock(&self->loops_lock);
    return false;
}

static bool pool__join_loop(pool_executor *self, pool__worker *worker, bool must_lead) {
    pool__applicant who = {worker, must_lead, 0};
    if (!pool__find_loop(self, &who)) {
        if (who.try_again_at == 0)
            return false;
        while (pool__now() < who.try_again_at)
            pool__relax(POOL__EAGER_POLL);
        if (!pool__find_loop(self, &who))
            return false;
    }
    worker->job = (pool__job){.task = NULL};
#if POOL__HAS_WORKER_PLACES
    pool__force_place(self);
    worker->job.place = POOL__PLACE;
    worker->owes_call = true; /* a task may have counted on this worker */
#endif
    return true;
}

/* One is free, since the door lets in no more threads than there are slots. */
static unsigned pool__take_slot(pool__loop *loop, const pool__worker *worker) {
    unsigned slot = (worker->index % (loop->threads - !loop->is_left)) + !loop->is_left;
    while (!pool__mark_slot_taken(loop, slot, true))
        slot = (slot + 1) % loop->threads;
    return slot;
}

/* Returns false if the loop needs no one in this helper's place. */
static bool pool__make_way(pool_executor *self, pool__loop *loop, unsigned slot) {
    pool__door *door = loop->door;
    pool__mark_slot_taken(loop, slot, false);
    pool__lock_door(self, loop);
    bool is_open = pool__give_room_back(door);
    pool__unlock_door(self, loop, door);
    return is_open;
}

static void pool__help_with_loop(pool_executor *self, pool__worker *worker) {
    pool__loop *loop = worker->loop;
    unsigned slot = worker->frame.slot = pool__take_slot(loop, worker);
    worker->loop = NULL;
    worker->frame.job = loop->stop_source;
#if POOL__HAS_STEALING
    worker->deque.root = loop->stop_source;
#endif
    int64_t began = pool__now();
    bool is_spent = pool__run_pieces(loop, &worker->frame, !worker->leads);
#if POOL__HAS_WORKER_PLACES
    pool__free_place(self, &worker->job);
#endif
#if POOL__HAS_STEALING
    worker->deque.root = &worker->job;
#endif
    worker->frame.job = NULL;
    worker->frame.slot = 0;
#if POOL__HAS_GLANCES
    pool__glance_at_next_take(worker); /* it may be giving way to a timer */
#endif
    if (!is_spent && pool__make_way(self, loop, slot))
        worker->owes_call = true;
    else if (pool__is_shut(loop->door->room))
        pool__count_off(self, loop, 1);
    else
        pool__count_off(self, loop, 1 + pool__shut_door(self, loop));
    pool__earn_spin(&worker->spinner, pool__now() - began);
}

//> into worker fields
struct pool__loop *loop; /* that it has joined, and is to help with next */
bool leads; /* that loop, and so does not give way */
