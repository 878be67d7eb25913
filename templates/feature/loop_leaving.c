//> Loops that are left to the workers

/* on_thread_start has not run on a thread outside the pool, so no piece does either. */

/* Whether this worker must join a loop before it takes a task. The two take turns. */
static bool pool__owes_a_loop(pool_executor *self, pool__worker *worker) {
    bool is_loops_turn = !worker->has_helped;
    worker->has_helped = false;
    return is_loops_turn && self->unattended_loops > 0;
}

/* Waits until no piece is left to begin, or gives EAGAIN. Lets go of the lock. */
static int pool__leave_to_workers(pool_executor *self, pool__loop *loop) {
    for (bool can_start = true; !loop->is_spent;) {
        if (self->workers == 0 && can_start) {
            can_start = pool__start_worker(self) == 0;
        } else if (pool__seated_threads(self) > 0) {
            pool__wait(self, &self->awaiting_start, POOL_FOREVER);
            can_start = true;
        } else {
            self->unattended_loops--;
            pool__close_loop(self, loop);
            return EAGAIN;
        }
    }
    return 0;
}

//> into worker fields
bool has_helped;

//> into settled fields
atomic_uint unattended_loops; /* left to the workers, and joined by none yet */
