//> Asking for a cache line ahead of time.

static void pool__prefetch_to_write(const void *address) {
#if defined(__GNUC__) && defined(__x86_64__)
    /* Without -mprfchw, the built-in function would ask for it only to read. */
    __asm__("prefetchw %0" : : "m"(*(const char *)address));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
#else
    (void)address;
#endif
}
