//> A worker that would wait without end for a queued task runs it.

/* May let go of the lock. */
static void pool__help(pool_executor *self, pool_future *future) {
    if (self->stopping || !pool__revoke(self, future))
        return;
    pool__deque *deque = &pool__serving->deque;
    pool__acquire(&deque->lock);
    pool__empty_stack(deque); /* the waiting task's forks keep their own root */
    pool__release(&deque->lock);
    pool_future *own_root = deque->root;
    deque->root = future;
    pool__run_here(self, &(pool__job){.future = future});
    deque->root = own_root;
}
