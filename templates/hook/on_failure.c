//> The hook after each failure.

//> into after task
if (outcome == POOL_FAILED)
    pool__on_failure(pool_current(), task);
