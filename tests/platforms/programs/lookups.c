/* Counts how often libraries ask the loader for a thread-local, and prints that at exit. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static void *(*look_up)(void *);
static atomic_long lookups;

__attribute__((constructor)) static void find_the_loaders(void) {
    void *symbol = dlsym(RTLD_NEXT, "__tls_get_addr");
    memcpy(&look_up, &symbol, sizeof symbol);
}

void *__tls_get_addr(void *index) {
    lookups++;
    return look_up(index);
}

__attribute__((destructor)) static void report(void) {
    printf("lookups: %ld\n", lookups);
}
