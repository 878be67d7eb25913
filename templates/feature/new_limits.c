//> How the workers of a resizable pool learn of new limits.

/* Idle workers look at the new limits, and start their keep-alive again. */
static void pool__rouse_workers(pool_executor *self) {
    //> insert rouse
    pool__wake_all(self, &self->idle);
}

//> into surplus
if (self->workers - self->starting > self->max_size)
    return false; /* pool_resize has lowered the limit */

//> into worker ready
if (self->workers > self->max_size)
    pool__rouse_workers(self); /* the limit fell while this one was starting */
