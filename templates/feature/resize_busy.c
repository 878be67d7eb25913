//> Lowering the maximum reaches workers that go from job to job without the pool's lock.

//> into settled fields
atomic_bool overstaffed; /* workers must come back to the lock between jobs */

//> into overstaffed
if (self->overstaffed)
    return false;

//> into resized
self->overstaffed = self->workers > max_size;

//> into seat freed
self->overstaffed = self->workers > self->max_size;

//> into start failed
self->overstaffed = self->workers > self->max_size;
