//> The extent of this thread's stack, which grows downwards

typedef struct pool__extent {
    uintptr_t low, high; /* equal if the system cannot say */
} pool__extent;

#if defined(POOL__WINDOWS)
static pool__extent pool__find_stack(void) {
    pool__ulong_ptr low = 0;
    pool__ulong_ptr high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    return (pool__extent){low, high};
}
#elif defined(POOLGEN_PORTABLE)
#define pool__find_stack() ((pool__extent){0, 0})
#elif defined(__APPLE__)
static pool__extent pool__find_stack(void) {
    uintptr_t high = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
    return (pool__extent){high - pthread_get_stacksize_np(pthread_self()), high};
}
#elif defined(__OpenBSD__)
static pool__extent pool__find_stack(void) {
    stack_t stack = {0};
    pthread_stackseg_np(pthread_self(), &stack);
    return (pool__extent){(uintptr_t)stack.ss_sp - stack.ss_size, (uintptr_t)stack.ss_sp};
}
#elif defined(POOL__LINUX) || defined(__FreeBSD__) || defined(__NetBSD__) || defined(__EMSCRIPTEN__)
#ifdef POOL__LINUX
#include <sys/resource.h>

unsigned long getauxval(unsigned long type);
#pragma GCC diagnostic push /* a header that came first may have hidden it */
#pragma GCC diagnostic ignored "-Wredundant-decls"
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes);
#pragma GCC diagnostic pop

/* For this one, glibc would need /proc, and musl would give only the part that has been used. The
 * kernel puts the program's name at its top. */
static bool pool__find_first_stack(pool__extent *stack) {
    enum { POOL__AT_EXECFN = 31 };
    uintptr_t top = getauxval(POOL__AT_EXECFN);
    struct rlimit limit;
    if (syscall(SYS_gettid) != getpid() || getrlimit(RLIMIT_STACK, &limit) != 0)
        return false;
    if (limit.rlim_cur >= top) { /* unlimited */
        *stack = (pool__extent){0, 0};
        return true;
    }
    *stack = (pool__extent){top - (uintptr_t)limit.rlim_cur, top};
    return stack->low < pool__stack_position() && pool__stack_position() < top;
}
#endif

static pool__extent pool__find_stack(void) {
#ifdef POOL__LINUX
    pool__extent first;
    if (pool__find_first_stack(&first))
        return first;
#endif
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;
#if defined(__FreeBSD__) || defined(__NetBSD__)
    if (pthread_attr_init(&attributes) != 0)
        return (pool__extent){0, 0};
    bool is_known = pthread_attr_get_np(pthread_self(), &attributes) == 0;
#else
    bool is_known = pthread_getattr_np(pthread_self(), &attributes) == 0;
    if (!is_known)
        return (pool__extent){0, 0};
#endif
    if (is_known)
        pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    return (pool__extent){(uintptr_t)low, (uintptr_t)low + size};
}
#else
#define pool__find_stack() ((pool__extent){0, 0})
#endif

/* A position outside the extent is on a stack of the program's own, such as a coroutine's. */
static size_t pool__stack_beyond(uintptr_t position) {
    static _Thread_local pool__extent stack;
    static _Thread_local bool has_asked;
    if (!has_asked)
        stack = pool__find_stack();
    has_asked = true;
    return stack.low < position && position <= stack.high ? position - stack.low : 0;
}
