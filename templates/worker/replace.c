//> With a stop hook, work can arrive while the worker that it needs is on its way out.

//> into seat freed
if (pool__has_work(self) && !self->stopping && pool__wants_worker(self))
    pool__hire(self); /* the work came while on_thread_stop held this seat */
