//> The hook after each task.

//> into after task
pool__after_task(pool_current(), task);
