//> Seats

/* The free ones form a skew heap, so that finding the lowest index does not walk them all. */
static pool__worker *pool__merge_seats(pool__worker *one, pool__worker *other) {
    pool__worker *root = NULL;
    pool__worker **link = &root;
    while (one && other) {
        pool__worker *lower = one->index < other->index ? one : other;
        other = lower == one ? other : one;
        one = lower->right;
        lower->right = lower->left;
        *link = lower;
        link = &lower->left;
    }
    *link = one ? one : other;
    return root;
}

static void pool__free_seat(pool_executor *self, pool__worker *seat) {
    seat->is_seated = false;
    seat->left = seat->right = NULL;
    self->free_seats = pool__merge_seats(self->free_seats, seat);
}

static int pool__add_seat(pool_executor *self) {
    pool__worker *seat = pool__zeroed(POOL__NEW(self->context, 1, pool__worker), sizeof *seat);
    if (!seat)
        return ENOMEM;
    seat->frame = (pool__frame){.executor = self, .worker = seat};
    seat->next = self->seats;
    seat->index = seat->next ? seat->next->index + 1 : 0;
#if POOL__HAS_STEALING
    pool__open_deque(&seat->deque, self->has_barrier);
    pool__open_queue(&seat->queue, self->context);
#endif
    self->seats = seat;
    pool__free_seat(self, seat);
    return 0;
}

/* Takes the free seat with the lowest index. */
static int pool__take_seat(pool_executor *self, pool__worker **taken) {
    POOL__ASSERT_HELD(&self->lock);
#if POOL__HAS_ON_THREAD_STOP
    unsigned seats = self->seats ? self->seats->index + 1 : 0;
    if ((self->free_seats ? self->free_seats->index : seats) >= self->max_size)
        return EAGAIN; /* on_thread_stop still holds one */
#endif
    if (!self->free_seats && pool__add_seat(self) != 0)
        return ENOMEM;
    pool__worker *seat = *taken = self->free_seats;
    self->free_seats = pool__merge_seats(seat->left, seat->right);
    seat->is_seated = true;
    seat->job.task = NULL;
    return 0;
}

/* A thread that exits leaves its id in its seat, and ends side by side with any others. The seat's
 * next thread joins it before it works, so slow thread-local destructors cannot pile up more than
 * one thread for each seat. So that no stack is kept meanwhile, one exiting thread at a time also
 * joins those that are left. pool_destroy joins the rest. */

/* May let go of the lock. */
static void pool__join_last_thread(pool_executor *self, pool__worker *seat) {
    if (!seat->has_last_thread)
        return;
    seat->has_last_thread = false;
    pool__thread thread = seat->last_thread;
    pool__suspend(self);
    pool__join_thread(thread);
    pool__resume(self);
}

static void pool__vacate_seat(pool_executor *self, pool__worker *seat) {
    seat->last_thread = pool__this_thread();
    seat->has_last_thread = true;
    pool__free_seat(self, seat);
}

/* For a thread that has vacated its seat. It joins those that left before it, until another waits
 * there for it to end, and then lists its own seat. May let
 * go of the lock. */
static void pool__reap(pool_executor *self, pool__worker *own) {
    if (!self->has_reaper) {
        self->has_reaper = true;
        while (self->to_reap && self->phase == POOL__OPEN && !own->is_seated) {
            pool__worker *seat = self->to_reap;
            self->to_reap = seat->next_to_reap;
            seat->is_to_reap = false;
            if (seat != own)
                pool__join_last_thread(self, seat);
        }
        self->has_reaper = false;
    }
    if (!own->is_to_reap) {
        own->is_to_reap = true;
        own->next_to_reap = self->to_reap;
        self->to_reap = own;
    }
}

/* For pool_destroy, without the lock. */
static void pool__close_seats(pool_executor *self) {
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        if (seat->has_last_thread)
            pool__join_thread(seat->last_thread);
    for (pool__worker *seat = self->seats, *next; seat; seat = next) {
        next = seat->next;
#if POOL__HAS_STEALING
        pool__close_queue(&seat->queue);
#endif
        pool__deallocate(self->context, seat, sizeof *seat);
    }
}
