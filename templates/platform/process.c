//> Telling a forked child from its parent

#if defined(POOL__WINDOWS) || defined(__NetBSD__)
/* Windows has no fork(). NetBSD would go on calling a fork handler after dlclose, so it is asked.
 */
static bool pool__watch_forks(void) {
    return true;
}

static int pool__process(void) {
#ifdef POOL__WINDOWS
    return 0;
#else
    return (int)getpid();
#endif
}
#else
/* The id is 0 during a fork(), so that the answer is right in the program's own fork handlers too,
 * whichever run first. It orders nothing: any other value that a process can see is its own. */
static struct {
    _Alignas(POOL__CACHE_LINE) atomic_int id;
    atomic_bool is_watched;
} pool__known_process;

static void pool__forget_process(void) {
    atomic_store(&pool__known_process.id, 0);
}

static void pool__note_process(void) {
    atomic_store(&pool__known_process.id, (int)getpid());
}

/* Racing callers may each install the handlers, which does no harm and needs no lock. dlclose
 * either removes them or leaves the library mapped. */
static bool pool__watch_forks(void) {
    if (!atomic_load(&pool__known_process.is_watched) &&
        pthread_atfork(pool__forget_process, pool__note_process, pool__note_process) != 0)
        return false;
    atomic_store(&pool__known_process.is_watched, true);
    pool__note_process();
    return true;
}

static inline int pool__process(void) {
    int id = atomic_load_explicit(&pool__known_process.id, memory_order_relaxed);
    return id ? id : (int)getpid();
}
#endif
