//> The claim to the next free place

/* A newcomer may take a place ahead of submitters that wait, which saves a switch of threads. But a
 * submitter that has waited once in vain claims the next one, so that none starves. */
static bool pool__is_claimed_from(const pool_executor *self, const pool__job *job) {
    return self->claimant && self->claimant != job->task;
}

//> into fields
pool__list awaiting_room; /* submitters, each with its job as subject; the claimant first */
const pool_task *claimant;
