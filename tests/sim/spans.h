/* The reduction of the explorer's loops. */
#include <stdint.h>

uint64_t join_spans(uint64_t left, uint64_t right);
