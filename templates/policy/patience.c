//> What ends a submitter's wait, besides room and its time-out

/* When its group's time is up. */
static int64_t pool__alarm_for(const pool_task *task) {
#if POOL__HAS_GROUPS
    return pool__limit_of(task->group);
#else
    (void)task;
    return POOL_FOREVER;
#endif
}

#if POOL__HAS_LANES && POOL__HAS_LIMITED_ROOM
/* Wakes those whose lane will no longer have their job. */
static void pool__wake_refused(pool_executor *self, pool__list *submitters) {
    for (pool__link *link = submitters->first, *next; link; link = next) {
        next = link->next;
        pool__waiter *waiter = pool__waiter_at(link);
        if (waiter->subject && pool__check(self, waiter->subject) > 0)
            pool__wake(self, waiter, 0);
    }
}
#endif
