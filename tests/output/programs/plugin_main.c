/* Loads, uses and unloads a library that holds pools, twice: none of its threads may outlive it. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    for (int round = 0; round < 2; round++) {
        void *library = dlopen("./libpools.so", RTLD_NOW);
        void *symbol = library ? dlsym(library, "through_two_pools") : NULL;
        if (symbol == NULL) {
            puts(dlerror());
            return 1;
        }
        int (*through_two_pools)(int);
        memcpy(&through_two_pools, &symbol, sizeof symbol);
        printf("%d\n", through_two_pools(round));
        dlclose(library);
    }
    return 0;
}
