//> The frame of the source. Fragments follow in the order that gen/emit/plan.lua gives.
//> insert banner

//> insert feature macros

//> insert own header

/* Other headers follow the calls to your code, where their macros cannot change its meaning. */
#include <errno.h>
#include <stdatomic.h>
//> insert expression includes

/* What the spec says. */
//> insert constants

//> insert definitions
