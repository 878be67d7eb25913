#ifndef CLUSTERS_H
#define CLUSTERS_H

enum { CLUSTERS = 4 };

struct point {
    double x, y;
};

/* For each centre, the points that are nearest to it. */
struct totals {
    struct point sum[CLUSTERS];
    double count[CLUSTERS];
};

static inline struct totals add_totals(struct totals left, struct totals right) {
    for (int k = 0; k < CLUSTERS; k++) {
        left.sum[k].x += right.sum[k].x;
        left.sum[k].y += right.sum[k].y;
        left.count[k] += right.count[k];
    }
    return left;
}

#endif
