//> The stop hook.

//> into fields
unsigned leaving; /* threads in on_thread_stop: no longer workers, but still seated */
