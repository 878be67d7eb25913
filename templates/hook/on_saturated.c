//> The hook before each use of the policy.

//> into saturating
pool__frame frame;
self->busy++;
pool__step_out(self, &frame, NULL);
pool__on_saturated(self, pool__task_of(job));
pool__step_in(self, &frame);
pool__rest(self);
if (self->phase != POOL__OPEN)
    return ESHUTDOWN;
