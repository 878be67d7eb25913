/* An argument that makes a task large. No such task is ever handed in. */
typedef struct ballast {
    char bytes[64 * 1024];
} ballast;

#define carry(load) ((void)(load))
