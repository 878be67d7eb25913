#ifndef TYPES_H
#define TYPES_H

typedef struct point {
    double x, y;
} point;

typedef void (*callback)(void *data);

#endif
