//> Lowering the maximum reaches workers that go from job to job without the pool's lock.

//> into settled fields
atomic_bool overstaffed; /* workers must come back to the lock between jobs */
