/* Large thread-locals, for a program or a library. */
_Thread_local char ballast[500 * 1024];

char *own_ballast(void) {
    return ballast;
}
