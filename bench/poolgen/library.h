/* All that the shared library exports. */
#pragma once

#include <stdint.h>

/* On a stealing pool of its own. Gives 0 if that fails. */
__attribute__((visibility("default"))) uint64_t library_fib(int n);
