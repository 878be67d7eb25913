/* Takes the tour in the library that its argument names, unloads that, and forks. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    void *symbol = library ? dlsym(library, "tour") : NULL;
    int (*tour)(void);
    memcpy(&tour, &symbol, sizeof tour);
    if (!symbol || tour() != 0 || dlclose(library) != 0)
        return 1;
    if (dlopen(argv[argc - 1], RTLD_NOW | RTLD_NOLOAD))
        return 2;
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    int status = -1;
    waitpid(child, &status, 0);
    printf("child: %d\n", status);
    return 0;
}
