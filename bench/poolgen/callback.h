#pragma once

#include <stdint.h>

typedef void (*callback)(uint64_t arg);
