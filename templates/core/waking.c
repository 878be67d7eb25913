//> Waking idle workers for a backlog

/* A woken worker counts as `woken` until it has the lock again. If it then leaves work behind, it
 * wakes the next. While workers keep running out of work, the tasks are short and one at a time is
 * enough: until it comes, a put makes no system call. Otherwise the tasks may be long or blocked,
 * and each gets a worker at once, since every wake-up can wait long for a CPU. */
enum { POOL__FOR_WORK = 1, POOL__MOST_WAKES = 8, POOL__FLOOD_SAMPLE = 32 };
enum { POOL__RECENTLY = 200000, POOL__STANDBY = 100000, POOL__FLOOD_GAP = 2000 }; /* ns */

static bool pool__has_not_run_dry_lately(const pool_executor *self) {
    return pool__now() - self->ran_dry_at > POOL__RECENTLY;
}

/* For one more piece of work. Returns whether a worker is on its way. */
static bool pool__wake_idle(pool_executor *self) {
    if (!self->idle.first || (self->woken > 0 && !self->wakes_several))
        return self->woken > 0;
    pool__wake(self, pool__waiter_at(self->idle.first), POOL__FOR_WORK);
    if (self->woken++ == 0)
        self->wakes_several = self->idle.first && pool__has_not_run_dry_lately(self);
    return true;
}

/* The same, for so many. */
static bool pool__wake_for_backlog(pool_executor *self, size_t backlog) {
    for (int i = 0; i < POOL__MOST_WAKES && self->woken < backlog; i++)
        pool__wake_idle(self);
    return self->woken > 0;
}

/* For a worker that has been at work, or was woken for it, and finds none. */
static void pool__note_running_dry(pool_executor *self) {
    int64_t now = self->ran_dry_at = pool__now();
    self->wakes_several = false;
    uint64_t tasks = self->accepted - self->accepted_at_mark;
    int64_t span = now - self->marked_at;
    if (tasks >= POOL__FLOOD_SAMPLE || span > (int64_t)POOL__FLOOD_SAMPLE * POOL__FLOOD_GAP) {
        self->is_flooded = (uint64_t)span < tasks * POOL__FLOOD_GAP;
        self->accepted_at_mark = self->accepted;
        self->marked_at = now;
    }
}

/* From now on a put wakes an idle worker, and does not wait for the end of a nap. */
static void pool__dismiss_standby(pool_executor *self) {
    self->woken -= self->standby != NULL;
    self->standby = NULL;
}

/* In a flood of tasks so short that the workers keep running dry, one more would be woken and sent
 * back to sleep all the time. It stands by instead: it counts as woken, and naps. Returns false if
 * there is no call for that, and else lets go of the lock. */
static bool pool__stand_by(pool_executor *self, const pool__worker *worker) {
    if (!self->is_flooded || self->woken > 0)
        return false;
    self->woken++;
    self->standby = worker;
    int64_t seen = 0;
    do { /* for as long as the others keep up */
        seen = self->ran_dry_at;
        pool__suspend(self);
        pool__nap(POOL__STANDBY);
        pool__resume(self);
    } while (self->standby == worker && self->ran_dry_at != seen && self->is_flooded &&
        self->phase == POOL__OPEN);
    if (self->standby == worker)
        pool__dismiss_standby(self);
    return true;
}

/* Lets go of the lock until woken, or until the alarm: then it returns false. */
static bool pool__wait_for_work(
    pool_executor *self, pool__worker *worker, pool__spinner *spinner, int64_t alarm) {
    int verdict = pool__wait_idle(self, worker, spinner, alarm);
    self->woken -= verdict == POOL__FOR_WORK;
    return verdict != ETIMEDOUT;
}

//> into fields
unsigned woken;
const pool__worker *standby; /* may be NULL */
bool wakes_several, is_flooded;
int64_t ran_dry_at;
int64_t marked_at; /* the start of a sample of the rate at which tasks come */
uint64_t accepted_at_mark;
