//> The termination hook.

//> into settled fields
bool created; /* pool_create succeeded */

//> into created
self->created = true;

//> into terminating
self->phase = POOL__TERMINATING;
if (self->created) {
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__on_terminated(self);
    pool__step_in(self, &frame);
}

//> into phases
POOL__TERMINATING,
