//> Seats that workers have left

/* The free ones form a skew heap, so that finding the lowest index does not walk them all. All here
 * is called with the pool's lock, unless it says otherwise. */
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
    seat->left = seat->right = NULL;
    self->free_seats = pool__merge_seats(self->free_seats, seat);
}

/* A thread that exits stays in its seat to be joined, and ends side by side with any others. The
 * seat's next thread joins it before it works, so slow thread-local destructors cannot pile up more
 * than one thread for each seat. So that no stack is kept meanwhile, one exiting thread at a time
 * also joins those that are left. pool_destroy joins the rest. */

/* For the lowest free seat, before its new thread is noted. */
static void pool__reuse_seat(pool_executor *self, pool__worker *seat) {
    self->free_seats = pool__merge_seats(seat->left, seat->right);
    seat->predecessor = seat->thread;
    seat->has_predecessor = seat->has_thread;
}

/* For the seat's thread, with no lock. */
static void pool__join_predecessor(pool__worker *seat) {
    if (seat->has_predecessor)
        pool__join_thread(seat->predecessor);
    seat->has_predecessor = false;
}

/* Finds a thread for the reaper to join. It gives up once another waits for it to end. */
static bool pool__find_thread_to_reap(
    pool_executor *self, pool__worker *own, pool__thread *thread) {
    while (self->to_reap && self->phase == POOL__OPEN && !own->is_seated) {
        pool__worker *seat = self->to_reap;
        self->to_reap = seat->next_to_reap;
        seat->is_to_reap = false;
        if (seat != own && !seat->is_seated && seat->has_thread) {
            seat->has_thread = false;
            *thread = seat->thread;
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

//> into worker fields
/* Guarded by the pool's lock. */
_Alignas(POOL__CACHE_LINE) struct pool__worker *left, *right; /* among the free seats */
struct pool__worker *next_to_reap;
pool__thread predecessor;
bool has_predecessor, is_to_reap;

//> into locked fields
pool__worker *to_reap;
bool has_reaper;
