/* Arguments that make a task large. No such task is ever handed in. */
typedef struct ballast {
    char bytes[64 * 1024];
} ballast;

typedef struct light_ballast {
    char bytes[16 * 1024];
} light_ballast;

#define carry(load) ((void)(load))
