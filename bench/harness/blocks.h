/* Large arguments, which are passed by value. */
#pragma once

#include <stdint.h>

typedef struct bytes400 {
    uint64_t words[50];
} bytes400;

typedef struct bytes4k {
    uint64_t words[512];
} bytes4k;
