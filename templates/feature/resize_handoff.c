//> In a hand-off pool, a worker that was woken to see new limits is off the idle list, but not busy.

//> into fields
unsigned roused; /* idle workers that pool__rouse_workers has woken, and are not back yet */
