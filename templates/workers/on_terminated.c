//> The termination hook

static void pool__run_termination_hook(pool_executor *self) {
    if (!self->was_created)
        return;
    pool__frame frame;
    pool__step_out(self, &frame, NULL);
    pool__on_terminated(self);
    pool__leave(&frame);
}

//> into settled fields
bool was_created; /* pool_create succeeded */
