//> How the workers of a resizable pool learn of new limits.

/* Idle workers look at the new limits, and start their keep-alive again. */
static void pool__rouse_workers(pool_executor *self) {
#if POOL__HAS_TIMERS
    pool__wake_one(self, &self->leader);
#endif
#if POOL__HAS_RESIZE && POOL__HAS_HANDOFF
    for (const pool__waiter *waiter = self->idle.first; waiter; waiter = waiter->next)
        self->roused++;
#endif
    pool__wake_all(self, &self->idle);
}
