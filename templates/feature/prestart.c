//> prestart = true.

//> into created
if (pool_prestart(self) != 0) {
    pool_destroy(self);
    return EAGAIN;
}
