//> The hook before each task.

//> into before task
pool__before_task(pool_current(), task);
