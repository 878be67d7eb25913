//> Under `block`, a worker runs what its own pool cannot take, unless tasks must run one at a time.

//> into worker runs it
if (self->max_size > 1) {
    self->accepted++;
    pool__run_here(self, job);
    return 0;
}
