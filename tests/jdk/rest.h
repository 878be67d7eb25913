#ifndef REST_H
#define REST_H

/* Returns once every other thread of the process sleeps and none is about to wake. */
void await_rest(void);

#endif
