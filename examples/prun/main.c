/* Runs the steps of a build side by side, and skips those that need one that has failed. Each line
 * of the file is `NAME: NEEDS...; COMMAND`, and may need the steps above it. The program has no
 * lock or counter: a step names the futures that it needs, and the pool does the rest. */
#include <errno.h>
#include <search.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "steps.h"

struct step {
    char *name, *command;
    steps_future **needs;
    size_t need_count;
    steps_future future;
    struct step *next;
};

static const char BLANKS[] = " \t\n";

static _Noreturn void give_up(const char *subject, const char *reason) {
    fprintf(stderr, "prun: %s: %s\n", subject, reason);
    exit(2);
}

static void *need_memory(void *memory) {
    if (!memory)
        give_up("cannot go on", strerror(ENOMEM));
    return memory;
}

int run(const struct step *step) {
    char *words[] = {"sh", "-c", step->command, NULL};
    pid_t child = 0;
    int status = 0;
    int error = posix_spawn(&child, "/bin/sh", NULL, NULL, words, environ);
    if (!error && waitpid(child, &status, 0) < 0)
        error = errno;
    if (error)
        fprintf(stderr, "prun: %s: %s\n", step->name, strerror(error));
    printf("%s %s\n", error || status ? "FAILED" : "done", step->name);
    return error || status;
}

void skip(const struct step *step) {
    printf("skipped %s\n", step->name);
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const struct step *)one)->name, ((const struct step *)other)->name);
}

/* `known` is the tree of the steps so far. */
static struct step *parse_step(char *line, void **known) {
    char *colon = strchr(line, ':');
    char *semicolon = colon ? strchr(colon, ';') : NULL;
    if (!semicolon || colon == line)
        give_up(line, "expected NAME: NEEDS...; COMMAND");
    *colon = *semicolon = '\0';
    struct step *step = need_memory(calloc(1, sizeof *step));
    step->name = need_memory(strndup(line, strcspn(line, BLANKS)));
    step->command = need_memory(strdup(semicolon + 1));
    step->needs = need_memory(calloc((size_t)(semicolon - colon), sizeof(steps_future *)));
    for (char *name = strtok(colon + 1, BLANKS); name; name = strtok(NULL, BLANKS)) {
        struct step **need = tfind(&(struct step){.name = name}, known, by_name);
        if (!need)
            give_up(name, "no such step above");
        step->needs[step->need_count++] = &(*need)->future;
    }
    if (*(struct step **)need_memory(tsearch(step, known, by_name)) != step)
        give_up(step->name, "named twice");
    return step;
}

/* All of them, so that a mistake in the file starts nothing. */
static struct step *read_steps(const char *path) {
    FILE *file = fopen(path, "r");
    static struct step *first;
    static void *known;
    char *line = NULL;
    size_t size = 0;
    for (struct step **last = &first; file && getline(&line, &size, file) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        char *text = line + strspn(line, BLANKS);
        if (*text && *text != '#') {
            *last = parse_step(text, &known);
            last = &(*last)->next;
        }
    }
    if (!file || ferror(file))
        give_up(path, strerror(errno));
    free(line);
    fclose(file);
    return first;
}

int main(int argc, char **argv) {
    char *end = "";
    long width = argc == 4 && strcmp(argv[1], "-j") == 0 ? strtol(argv[2], &end, 10) : 0;
    if (argc == 2 ? argv[1][0] == '-' : *end || width < 1 || width > 1000) {
        fputs("usage: prun [-j N] FILE\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct step *steps = read_steps(argv[argc - 1]);
    steps_executor *pool = NULL;
    int error = steps_create(&pool, &(steps_options){.core_size = (unsigned)width});
    for (struct step *step = steps; step && !error; step = step->next)
        error = steps_submit_after(
            pool, &step->future, steps_task_run(step), step->needs, step->need_count);
    steps_destroy(pool);
    if (error)
        give_up("cannot start", strerror(error));
    for (struct step *step = steps; step; step = step->next)
        if (steps_get_state(&step->future) != STEPS_SUCCEEDED)
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
