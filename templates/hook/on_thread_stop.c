//> The stop hook.

//> into fields
unsigned leaving; /* threads in on_thread_stop: no longer workers, but still seated */

//> into thread stopping
self->leaving++;
pool__unlock(self);
pool__on_thread_stop(self);
pool__lock(self);
self->leaving--;

//> into seat limit
if (index >= self->max_size)
    return EAGAIN; /* on_thread_stop still holds a seat */

//> into served
if (self->leaving > 0)
    return true; /* it looks for work once more, after on_thread_stop */

//> into closed and idle
if (self->leaving > 0)
    return;
