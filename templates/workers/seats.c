//> Seats

/* All here is called with the pool's lock.
 *
 * The free ones form a skew heap, so that finding the lowest index does not walk them all. */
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
#if POOL__HAS_METRICS
    pool__close_histograms(self, seat);
#endif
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
#if POOL__HAS_FIFO
    seat->reader.next = self->readers;
    self->readers = &seat->reader;
#endif
#if POOL__HAS_STEALING
    pool__equip_for_stealing(self, seat);
#endif
    self->seats = seat;
    pool__free_seat(self, seat);
    return 0;
}

/* Takes the free seat with the lowest index. */
static int pool__take_seat(pool_executor *self, pool__worker **taken) {
    POOL__ASSERT_HELD(&self->lock);
    if (!self->free_seats && pool__add_seat(self) != 0)
        return ENOMEM;
#if POOL__HAS_METRICS
    if (!pool__open_histograms(self, self->free_seats))
        return ENOMEM;
#endif
    pool__worker *seat = *taken = self->free_seats;
    self->free_seats = pool__merge_seats(seat->left, seat->right);
    seat->is_seated = true;
    return 0;
}

/* A thread that exits leaves its id in its seat, and ends side by side with any others. The seat's
 * next thread joins it before it works, so slow thread-local destructors cannot pile up more than
 * one thread for each seat. So that no stack is kept meanwhile, one exiting thread at a time also
 * joins those that are left. pool_destroy joins the rest. */

static void pool__vacate_seat(pool_executor *self, pool__worker *seat) {
    seat->last_thread = pool__this_thread();
    seat->has_last_thread = true;
    pool__free_seat(self, seat);
#if POOL__HAS_STEALING
    pool__strip_own_tasks(self, seat);
#endif
}

/* Finds a thread for the reaper to join. It gives up once another waits for it to end. */
static bool pool__find_thread_to_reap(
    pool_executor *self, pool__worker *own, pool__thread *thread) {
    while (self->to_reap && self->phase == POOL__OPEN && !own->is_seated) {
        pool__worker *seat = self->to_reap;
        self->to_reap = seat->next_to_reap;
        seat->is_to_reap = false;
        if (seat != own && !seat->is_seated && seat->has_last_thread) {
            seat->has_last_thread = false;
            *thread = seat->last_thread;
            return true;
        }
    }
    return false;
}

/* Takes the lock. For a thread that has vacated its seat. */
static void pool__reap(pool_executor *self, pool__worker *own) {
    pool__lock(&self->lock);
    if (!self->has_reaper) {
        self->has_reaper = true;
        for (pool__thread thread; pool__find_thread_to_reap(self, own, &thread);) {
            pool__unlock(&self->lock);
            pool__join_thread(thread);
            pool__lock(&self->lock);
        }
        self->has_reaper = false;
    }
    if (!own->is_to_reap) {
        own->is_to_reap = true;
        own->next_to_reap = self->to_reap;
        self->to_reap = own;
    }
    pool__unlock(&self->lock);
}

/* Needs no lock, for the seat's thread or pool_destroy. */
static void pool__join_last_thread(pool__worker *seat) {
    if (seat->has_last_thread)
        pool__join_thread(seat->last_thread);
}

static void pool__close_seats(pool_executor *self) {
    for (pool__worker *seat = self->seats; seat; seat = seat->next)
        pool__join_last_thread(seat);
    for (pool__worker *seat = self->seats, *next; seat; seat = next) {
        next = seat->next;
#if POOL__HAS_RECORDS
        pool__return_kept_records(self, seat, 0);
#endif
#if POOL__HAS_STEALING
        pool__close_ring(&seat->own_tasks);
#endif
        pool__deallocate(self->context, seat, sizeof *seat);
    }
}

//> into worker fields
/* Guarded by the pool's lock. */
_Alignas(POOL__CACHE_LINE) struct pool__worker *left, *right; /* among the free seats */
struct pool__worker *next_to_reap;
pool__thread last_thread;
bool is_seated; /* a debugger reads it too */
bool has_last_thread, is_to_reap;

//> into locked fields
pool__worker *free_seats, *to_reap;
bool has_reaper;
