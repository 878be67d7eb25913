//> The termination hook.

//> into settled fields
bool created; /* pool_create succeeded */

//> into phases
POOL__TERMINATING,
