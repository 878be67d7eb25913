//> Finding a post for a taker

static bool pool__find_post(pool_executor *self, pool__awaited *awaited) {
    pool__quarry any = {.is_any_post = true, .marks = &self->post_marks};
    if (awaited->is_stalled && pool__keep_found(awaited, pool__hunt(self, any)))
        return true;
#if POOL__HAS_LANES
    if (!awaited->is_eager && self->held_posts > 0)
        return awaited->is_stalled ? pool__find_held_post(self, awaited)
                                   : pool__find_post_behind(self, awaited);
#endif
    return false;
}

//> into locked fields
pool__marks post_marks;
