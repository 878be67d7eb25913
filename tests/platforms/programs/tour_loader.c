/* Takes the tour in a library that it loads. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    void *symbol = library ? dlsym(library, "tour") : NULL;
    if (!symbol) {
        puts(dlerror());
        return 1;
    }
    int (*tour)(void);
    memcpy(&tour, &symbol, sizeof symbol);
    printf("tour: %d\n", tour());
    return 0;
}
