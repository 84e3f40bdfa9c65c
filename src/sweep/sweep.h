/* A sweep: a run of the scene for every combination of some keys' values, and what each counted. */
#ifndef SYSTOLE_SWEEP_SWEEP_H
#define SYSTOLE_SWEEP_SWEEP_H

#include "scene/open.h"
#include "sweep/sweep_ops.h"
#include "sweep/variation.h"

enum { SWEEP_MAX_KEYS = 8, SWEEP_MAX_POINTS = VARIATION_MAX_VALUES };

#define SWEEP_USUAL_MEMORY ((size_t)1 << 31)

/* Something larger than a scene, which is measured in its place. The scene then only tells which
 * keys there are. */
typedef struct {
    const char *title;
    const Counter *counters; /* their names and units; the first is `cycles` */
    const char *cost;        /* the counter that is set against the cycles */
    /* Fills in a figure for each counter. Any thread may call it. */
    bool (*measure)(const void *context, Overrides changes, Value *figures, Error *error);
    const void *context;
} SweepSubject;

typedef struct {
    Overrides varied; /* each is "KEY=VALUES" */
    const char *plot; /* a counter or an expression; NULL for the varied machine's utilisation */
    Word fixed[SWEEP_MAX_FIXED]; /* "KEY=VALUE" for every point; empty if unused */
    bool live;                   /* the scene is run as it is, too; and keys are not kept waiting */
    const SweepSubject *subject; /* or NULL; it must outlive the sweep */
    size_t memory;               /* for all the runs under way; 0 for the usual */
} SweepRequest;

typedef struct {
    Word name; /* "cycles", "array.macs" */
    const MachineOps *machine;
    const Counter *counter; /* NULL for the cycles of the whole run */
} SweepColumn;

typedef struct {
    bool done;
    Value *figures; /* one for each column; NULL if it did not run to its end */
    double plotted; /* NAN where there is none, like the next */
    double formula; /* for the utilisation of the varied machine */
    char *failure;  /* or NULL */
} SweepPoint;

typedef struct {
    const Scene *scene;
    const SweepSubject *subject;
    size_t memory;
    Variation keys[SWEEP_MAX_KEYS];
    int key_count;
    Word fixed[SWEEP_MAX_FIXED];
    const MachineOps *machine; /* that is varied */

    SweepColumn *columns;
    int column_count;
    char *plot;
    int plot_column; /* −1 for an expression */
    bool trades;     /* that is a cost, and it is plotted against the cycles */

    SweepPoint *points; /* the last key changes fastest; after them comes the scene's own */
    int count, runs;    /* without and with the scene's own */
    int done;
} Sweep;

/* Checks the keys and plans the points, but runs none. The scene must outlive it. NULL on an
 * error. */
Sweep *sweep_create(const Scene *scene, const SweepRequest *request, Error *error);
void sweep_free(Sweep *sweep);

/* Which of a key's values a point has. */
int sweep_value_index(const Sweep *sweep, int point, int key);
const char *sweep_value(const Sweep *sweep, int point, int key);
/* "array.rows=2 array.cols=4: what is wrong; what to do" */
Error sweep_describe_failure(const Sweep *sweep, int point);
int sweep_count_failures(const Sweep *sweep);

/* In a sweep that trades: whether no other point is as good in both ways and better in one. */
bool sweep_is_best(const Sweep *sweep, int point);

int sweep_find_column(const Sweep *sweep, const char *name); /* −1 if there is none */
/* Of the varied machine; for one that has no such counter, that of the cycles. */
int sweep_utilisation_column(const Sweep *sweep);

#endif
