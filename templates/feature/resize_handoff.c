//> In a hand-off pool, a worker that was woken to see new limits is off the idle list, but not busy.

//> into fields
unsigned roused; /* idle workers that pool__rouse_workers has woken, and are not back yet */

//> into rouse
for (const pool__waiter *waiter = self->idle.first; waiter; waiter = waiter->next)
    self->roused++;

//> into handoff woken
if (!timed_out && !worker->has_job && self->roused > 0) {
    self->roused--;
    pool__wake_all(self, &self->awaiting_start);
}

//> into handoff offer
if (!self->idle.first && self->roused > 0) {
    pool__wait(self, &self->awaiting_start, POOL_FOREVER);
    continue;
}
