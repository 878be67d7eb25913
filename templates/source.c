//> The frame of the source. Fragments follow in the order that gen/emit/plan.lua gives.
//> insert banner

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

//> insert own header

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What the spec says. */
//> insert constants

//> insert definitions
