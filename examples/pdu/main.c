/* A parallel `du -skl`: the KiB that each path takes on disk, with a file counted once for each of
 * its names. The task for a folder adds one for each folder inside it. Nobody counts those tasks:
 * a tree is done when its group is empty. */
#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "walkers.h"

struct tree {
    walkers_group group;
    atomic_llong blocks; /* of 512 bytes */
    bool has_started;
};

static walkers_executor *pool;

static bool complain(const char *path, int error) {
    fprintf(stderr, "pdu: %s: %s\n", path, strerror(error));
    return false;
}

/* Counts the path itself, and leaves what it holds to a new member of the group. */
static bool visit(struct tree *tree, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return complain(path, errno);
    tree->blocks += status.st_blocks;
    if (!S_ISDIR(status.st_mode))
        return true;
    char *folder = strdup(path);
    walkers_task task = walkers_in_group(&tree->group, walkers_task_scan(tree, folder));
    int error = folder ? walkers_execute(pool, task) : ENOMEM;
    if (error)
        free(folder);
    return !error || complain(path, error);
}

bool scan(struct tree *tree, char *folder) {
    DIR *entries = opendir(folder);
    bool whole = entries || complain(folder, errno);
    for (struct dirent *entry; entries && (errno = 0, entry = readdir(entries));) {
        char path[PATH_MAX];
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) < PATH_MAX)
            whole &= visit(tree, path);
        else
            whole = complain(folder, ENAMETOOLONG);
    }
    if (entries && errno)
        whole = complain(folder, errno);
    if (entries)
        closedir(entries);
    free(folder);
    return whole;
}

int main(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        fputs("usage: pdu PATH...\n", stderr);
        return 2;
    }
    struct tree *trees = calloc((size_t)argc, sizeof *trees);
    int error = trees ? walkers_create(&pool, NULL) : ENOMEM;
    if (error) {
        complain("cannot start", error);
        exit(EXIT_FAILURE);
    }
    for (int i = 1; i < argc; i++)
        trees[i].has_started = visit(&trees[i], argv[i]);

    int status = EXIT_SUCCESS;
    for (int i = 1; i < argc; i++) {
        if (!trees[i].has_started || walkers_group_wait(pool, &trees[i].group, WALKERS_FOREVER))
            status = EXIT_FAILURE;
        if (trees[i].has_started)
            printf("%lld\t%s\n", (trees[i].blocks + 1) / 2, argv[i]);
    }
    walkers_destroy(pool);
    free(trees);
    return status;
}
