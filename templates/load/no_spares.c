//> With no task that blocks, every worker may take work

static bool pool__may_take_more(pool_executor *self) {
    return true;
}

static bool pool__may_watch(pool_executor *self) {
    return true;
}

static bool pool__secure_role(pool_executor *self, pool__worker *worker) {
    return true;
}
