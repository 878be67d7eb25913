//> The names of the tasks

static const char *const pool__task_names[POOL__KINDS] = {
    //> insert task names
};
