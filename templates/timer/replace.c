//> With a stop hook, a timer can arrive while the last worker is on its way out.

//> into seat freed
if (self->workers == 0 && pool__has_work(self) && !self->stopping)
    pool__hire(self); /* the timer came while on_thread_stop held this seat */
